#pragma once

#include "analysis/study/chapter.h"
#include "ui/controls/fold.h"
#include "ui/controls/linked_text.h"
#include "ui/document/document.h"

namespace drover {

/// A finding in one sentence, any warnings, and the reasons folded beneath.
class AnswerCard : public QWidget {
    Q_OBJECT

public:
    AnswerCard(Document& document, const QString& objectName);

    /// The first sentence is the finding, and the rest are the reasons, as are the `details`.
    void say(const std::string& sentences, const Warnings& warnings = {}, std::vector<Fact> details = {});
    /// Its facts and its warnings.
    void say(const Chapter& chapter);
    /// All of it, folded or not.
    QString plainText() const;

private:
    Document& document_;
    LinkedText* finding_;
    LinkedText* warnings_;
    LinkedText* furtherWarnings_;
    LinkedText* reasons_;
    Fold* why_;
    std::optional<std::pair<std::string, Warnings>> said_;
};

} // namespace drover
