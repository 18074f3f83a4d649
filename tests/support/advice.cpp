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

/// Each piece that a message spells out, with its text.
std::vector<std::pair<QString, Assignment>> adviceIn(const QString& message) {
    static const QRegularExpression advice(
        R"((?:--set '?([\w.]+)=|--columns '?|Try ([\w.]+) = )(class \d+|[\w=,+:-]*\w))");
    std::vector<std::pair<QString, Assignment>> pieces;
    for (const QRegularExpressionMatch& match : advice.globalMatch(message)) {
        const QString key = match.captured(1) + match.captured(2);
        if (!match.captured(3).contains("=N"))
            pieces.push_back({match.captured(),
                              {key.isEmpty() ? "import.columns" : key.toStdString(), match.captured(3).toStdString()}});
    }
    return pieces;
}

} // namespace

std::vector<Assignment> followingAdvice(const std::filesystem::path& data, std::vector<Assignment> given) {
    for (int asked = 0;; ++asked) {
        try {
            read(data, given);
            return given;
        } catch (const NeedsSettings& question) {
            const auto pieces = adviceIn(question.what());
            if (pieces.empty() || asked == 3) throw;
            given.push_back(pieces[0].second);
        }
    }
}

AdviceTried tryAdvice(const std::filesystem::path& data, const std::vector<Assignment>& given) {
    AdviceTried tried;
    for (const QString& message : saidOf(data, given).messages) {
        for (const auto& [text, piece] : adviceIn(message)) {
            std::vector<Assignment> advised = given;
            advised.push_back(piece);
            const Said after = saidOf(data, advised);
            ++tried.pieces;
            if (after.refused || after.messages.contains(message))
                tried.failures += asText(data.string()) + " with " + text + ": " + after.messages.join(' ') + '\n';
        }
    }
    return tried;
}

} // namespace drover::test
