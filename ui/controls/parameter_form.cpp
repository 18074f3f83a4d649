#include "ui/controls/parameter_form.h"

#include "ui/controls/fold.h"
#include "ui/document/automatic_values.h"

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
    Catalog parameters = document_.study().parameters();
    std::erase_if(parameters,
                  [&](const Parameter& parameter) { return parameter.shown == Shown::never || !filter_(parameter); });
    std::string signature;
    for (Parameter& parameter : parameters) {
        if (Unit& unit = parameter.unit; unit.ofData && document_.data())
            unit.symbol = document_.data().units().labelOf(unit.dimension);
        signature += parameter.key + parameter.help + parameter.unit.symbol;
    }
    if (std::exchange(builtFor_, signature) != signature) build(parameters);

    const Settings values = document_.values();
    std::optional<ChosenValues> chosen;
    for (const auto& [key, editor] : editors_) {
        const auto value = values.find(key);
        editor.show(value == values.end() ? std::nullopt : std::optional(value->second));
        if (!editor.showAutomatic) continue;
        if (!chosen) chosen = automaticValues(document_);
        editor.showAutomatic(isReadingKey(key) && document_.recordings().differIn(key) ? "each has its own"
                                                                                       : (*chosen)[key]);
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
