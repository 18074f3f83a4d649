#include "ui/controls/answer_card.h"

#include "ui/controls/widgets.h"

#include <QBoxLayout>
#include <QRegularExpression>

namespace drover {

AnswerCard::AnswerCard(Document& document, const QString& objectName)
    : document_(document), finding_(new LinkedText("finding")), warnings_(new LinkedText("warnings")),
      furtherWarnings_(new LinkedText), reasons_(new LinkedText("reasons")),
      why_(new Fold(tr("Why"), {furtherWarnings_, reasons_}, false)) {
    setObjectName(objectName);
    QFont font = finding_->font();
    font.setBold(true);
    font.setPointSizeF(1.1 * font.pointSizeF());
    finding_->setFont(font);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    for (QWidget* widget : std::initializer_list<QWidget*>{finding_, warnings_, why_}) column->addWidget(widget);
    for (const LinkedText* text : {finding_, warnings_, furtherWarnings_, reasons_})
        connect(text, &QLabel::linkActivated, &document, &Document::controlWanted);
    say(std::string());
}

void AnswerCard::say(const std::string& sentences, const Warnings& warnings, std::vector<Fact> details) {
    static const QRegularExpression fullStop(R"([.?](\s|$))");
    constexpr std::size_t mostUnfolded = 3;
    std::string all = sentences;
    for (const Fact& fact : details) all += fact.text + toCsv(fact.table);
    if (const std::pair now{all, warnings}; std::exchange(said_, now) == now) return;
    const Catalog catalog = document_.study().parameters();
    const QString text = QString::fromStdString(sentences).trimmed();
    const qsizetype end = text.contains(fullStop) ? text.indexOf(fullStop) + 1 : text.size();
    const std::size_t unfolded = std::min(mostUnfolded, warnings.size());
    finding_->showText(text.left(end), catalog);
    details.insert(details.begin(), {.text = text.mid(end).trimmed().toStdString()});
    reasons_->showFacts(details, catalog);
    warnings_->showWarnings(std::span(warnings).first(unfolded), catalog);
    furtherWarnings_->showWarnings(std::span(warnings).subspan(unfolded), catalog);
    why_->setVisible(!reasons_->text().isEmpty() || unfolded < warnings.size());
}

void AnswerCard::say(const Chapter& chapter) {
    const auto first = std::ranges::find_if(chapter.facts, [](const Fact& fact) { return !fact.text.empty(); });
    first == chapter.facts.end() ? say({}, chapter.warnings)
                                 : say(first->text, chapter.warnings, {first + 1, chapter.facts.end()});
}

QString AnswerCard::plainText() const {
    QStringList parts;
    for (const LinkedText* text : {finding_, reasons_, warnings_, furtherWarnings_}) parts.append(text->plainText());
    return parts.join(' ').trimmed();
}

} // namespace drover
