#include "ui/controls/parameter_form.h"

#include "ui/controls/fold.h"

#include <QApplication>
#include <QFormLayout>

namespace drover {

ParameterForm::ParameterForm(Document& document, Filter filter, QWidget* parent)
    : QWidget(parent), document_(document), filter_(std::move(filter)) {
    (new QVBoxLayout(this))->setContentsMargins({});
    connect(&document, &Document::studyChanged, this, &ParameterForm::showStudy);
    connect(&document.recordings(), &Recordings::chosenChanged, this, &ParameterForm::showStudy);
    connect(&document, &Document::resultsChanged, this, &ParameterForm::showStudy);
    showStudy();
}

ParameterForm::Filter ParameterForm::section(std::string prefix) {
    return [prefix = std::move(prefix)](const Parameter& parameter) { return parameter.key.starts_with(prefix); };
}

ParameterForm::Filter ParameterForm::among(std::vector<std::string> keys) {
    return [keys = std::move(keys)](const Parameter& parameter) { return std::ranges::count(keys, parameter.key) > 0; };
}

void ParameterForm::showStudy() {
    const auto shown = document_.shownSettings();
    Catalog parameters;
    std::ranges::copy_if(shown->parameters, std::back_inserter(parameters), filter_);
    std::string signature;
    for (const Parameter& parameter : parameters) signature += parameter.key + parameter.help + parameter.unit.symbol;
    if (std::exchange(builtFor_, signature) != signature) build(parameters);

    for (const auto& [key, editor] : editors_) {
        const auto value = shown->values.find(key);
        editor.show(value == shown->values.end() ? std::nullopt : std::optional(value->second));
        if (!editor.showAutomatic) continue;
        const auto chosen = shown->automatic.find(key);
        if (isReadingKey(key) && document_.recordings().differIn(key))
            editor.showAutomatic("each has its own");
        else
            editor.showAutomatic(chosen == shown->automatic.end() ? "" : chosen->second);
    }
}

void ParameterForm::addRow(QFormLayout& form, const Parameter& parameter, bool hasValue) {
    const ParameterEditor editor =
        makeEditor(parameter, hasValue, [this, key = parameter.key](const std::optional<Value>& value) {
            if (value)
                document_.set(key, *value);
            else
                document_.unset(key);
        });
    drover::addRow(form, parameter, editor);
    editors_[parameter.key] = editor;
}

void ParameterForm::build(const Catalog& parameters) {
    const QWidget* focused = QApplication::focusWidget();
    const QString focusedKey = focused != nullptr && isAncestorOf(focused) ? focused->objectName() : QString();
    if (body_ != nullptr) {
        // One of its controls may be in the middle of the signal that led here.
        body_->hide();
        for (QWidget* child : body_->findChildren<QWidget*>()) child->setObjectName({});
        body_->deleteLater();
    }
    editors_.clear();
    body_ = new QWidget;
    QFormLayout* usual = addForm(*body_);
    auto* rare = new QWidget(body_);
    QFormLayout* folded = addForm(*rare);
    const Settings defaults = Study().complete();
    const auto addRows = [&](QFormLayout& form, Shown shown) {
        for (const Parameter& parameter : parameters)
            if (parameter.shown == shown)
                addRow(form, parameter, parameter.fallback || defaults.contains(parameter.key));
    };
    addRows(*usual, Shown::always);
    addRows(*folded, Shown::folded);
    const bool wasOpen = more_ != nullptr && more_->isOpen();
    more_ = new Fold(tr("More"), {rare}, wasOpen);
    usual->addRow(more_);
    usual->setRowVisible(more_, folded->rowCount() > 0);
    layout()->addWidget(body_);
    if (auto* again = focusedKey.isEmpty() ? nullptr : body_->findChild<QWidget*>(focusedKey)) again->setFocus();
    Q_EMIT rebuilt();
}

} // namespace drover
