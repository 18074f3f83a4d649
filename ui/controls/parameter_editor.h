#pragma once

#include "core/base/parameter.h"

#include <QWidget>
#include <functional>

class QFormLayout;

namespace drover {

/// The controls for one Parameter. Its main control has the parameter's key as its object name.
struct ParameterEditor {
    QWidget* widget = nullptr;
    /// Shows a value, or none for an optional setting, without reporting it as an edit.
    std::function<void(const std::optional<Value>&)> show;
    /// Says what Drover chose, while the setting is left to it. Empty text takes that back. May be null.
    std::function<void(const std::string&)> showAutomatic;
};

/// `edited` gets the unchecked value, or none when the user clears an optional setting.
/// A number with a value to start from gets a slider and a spin box; one without gets a line of text.
ParameterEditor makeEditor(const Parameter& parameter, bool hasValue,
                           const std::function<void(const std::optional<Value>&)>& edited);

/// For the rows of settings. A long label gets a line of its own.
QFormLayout* addForm(QWidget& holder);
void addRow(QFormLayout& form, const Parameter& parameter, const ParameterEditor& editor);

/// The help, the range and the key.
QString toolTipOf(const Parameter& parameter);

} // namespace drover
