#include "core/base/text.h"
#include "core/base/text_file.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

namespace drover::test {

class EncodingTest : public QObject {
    Q_OBJECT

    static constexpr const char* sakuraInShiftJis = "\x82\xB3\x82\xAD\x82\xE7";
    static constexpr const char* zorkaInWindows1251 = "\xC7\xEE\xF0\xFC\xEA\xE0";

    static std::string tableOf(const std::vector<std::string>& ids, int frames = 50) {
        std::string text = "t,id,x,y\n";
        for (int frame = 0; frame < frames; ++frame)
            for (const std::string& id : ids) text += fmt::format("{},{},{},2.5\n", frame, id, frame);
        return text;
    }
    static bool hasId(const Recording& recording, const std::string& id) {
        return std::ranges::count(recording.tracks.animals, id, &Animal::id) == 1;
    }

private Q_SLOTS:
    void idsAreReadAndTheGuessIsStated() {
        const std::vector<std::tuple<std::vector<std::string>, std::string, std::string>> cases{
            {{zorkaInWindows1251, "\xC1\xE5\xEB\xEA\xE0", "\xD1\xF2\xF0\xE5\xEB\xEA\xE0"}, "Зорька", "windows-1251"},
            {{"\xFA\xCF\xD2\xD8\xCB\xC1", "\xE2\xC5\xCC\xCB\xC1", "\xF3\xD4\xD2\xC5\xCC\xCB\xC1"}, "Зорька", "KOI8-R"},
            {{sakuraInShiftJis, "\x82\xD0\x82\xC2\x82\xB6"}, "さくら", "Shift_JIS"},
            {{"Zo\xE9", "L\xE9o"}, "Zoé", "ISO-8859-1"},
            {{"\x8Cil", "2"}, "Œil", "windows-1252"}};
        for (const auto& [ids, first, encoding] : cases) {
            const Recording recording = readText(tableOf(ids));
            QCOMPARE(recording.encoding, encoding);
            QVERIFY2(hasId(recording, first), first.c_str());
            VERIFY_CONTAINS(joined(recording.understood), encoding + " (if names look wrong, set import.encoding)");
        }
    }

    void oneLetterFarIntoATableOfNumbersIsFound() {
        QVERIFY(hasId(readText(tableOf({"1", "2"}, 20'000) + "0,Andr\xE9,1,1\n"), "André"));
        QCOMPARE(readText("t;x (\xB5m);y (\xB5m)\n0;1;2\n").tracks.units.length,
                 readText("t;x (µm);y (µm)\n0;1;2\n").tracks.units.length);
    }

    void utf16NeedsNoMark() {
        for (const bool bigEndian : {false, true}) {
            std::string bytes;
            for (const char c : tableOf({"\xE9"})) bytes += bigEndian ? std::string{'\0', c} : std::string{c, '\0'};
            const Recording recording = readText(bytes);
            QVERIFY(hasId(recording, "é"));
            QCOMPARE(recording.encoding, bigEndian ? "UTF-16BE" : "UTF-16LE");
        }
    }

    void utf8IsNeitherCopiedNorMentioned() {
        std::string bytes = tableOf({"Зорька", "é"});
        QVERIFY(!QString::fromStdString(joined(readText(bytes).understood)).contains("encoding"));
        const void* place = bytes.data();
        const DecodedText decoded = decodeText(std::move(bytes));
        QVERIFY(decoded.text.data() == place && decoded.encoding == "UTF-8");
    }

    void theSettingNamesTheEncoding() {
        const std::string sheep = tableOf({"\x97\x72"});
        const Recording recording = readText(sheep, {{"import.encoding", "shift_jis"}});
        QVERIFY(hasId(recording, "羊"));
        VERIFY_CONTAINS(joined(recording.understood), "the encoding is shift_jis");
        VERIFY_CONTAINS(messageOf<UsageError>([&] { readText(sheep, {{"import.encoding", "klingon"}}); }),
                        "import.encoding is \"klingon\"");
        VERIFY_CONTAINS(messageOf([&] { readText(sheep, {{"import.encoding", "utf-8"}}); }),
                        "not a text file in utf-8");
    }

    void theEncodingOfEveryFileIsStated() {
        const Scratch scratch;
        scratch.write("1.csv", tableOf({"a", "b"}));
        const auto second = scratch.write("2.csv", tableOf({sakuraInShiftJis, "\x82\xD0\x82\xC2\x82\xB6"}));
        QCOMPARE(read(second.parent_path()).encoding, "UTF-8, Shift_JIS");
    }
};

const bool encodingTest = enrol<EncodingTest>();

} // namespace drover::test

#include "encoding_test.moc"
