#include "tests/support/advice.h"

#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace drover::test {
namespace {

struct Said {
    bool refused = false;
    QStringList messages;
};

Said saidOf(const std::filesystem::path& data, const std::vector<Assignment>& given) {
    Said said;
    const QString refusal = messageOf([&] {
        const auto recording = std::make_shared<const Recording>(read(data, given));
        const AnalysedRecording analysed{recording,
                                         std::make_shared<const Analysis>(analysisOf(recording->tracks, given))};
        for (const Warning& warning : analysed.warnings()) said.messages.append(asText(warning.text));
    });
    return refusal.isEmpty() ? said : Said{true, {refusal}};
}

} // namespace

AdviceTried tryAdvice(const std::filesystem::path& data, const std::vector<Assignment>& given) {
    static const QRegularExpression advice(R"((?:--set ([\w.]+)=|--columns |Try ([\w.]+) = )([\w=,+-]*\w))");
    AdviceTried tried;
    for (const QString& message : saidOf(data, given).messages) {
        for (const QRegularExpressionMatch& match : advice.globalMatch(message)) {
            if (match.captured(3).contains("NAME")) continue;
            const QString key = match.captured(1) + match.captured(2);
            std::vector<Assignment> advised = given;
            advised.push_back({key.isEmpty() ? "import.columns" : key.toStdString(), match.captured(3).toStdString()});
            const Said after = saidOf(data, advised);
            ++tried.pieces;
            if (after.refused || after.messages.contains(message))
                tried.failures +=
                    asText(data.string()) + " with " + match.captured() + ": " + after.messages.join(' ') + '\n';
        }
    }
    return tried;
}

} // namespace drover::test
