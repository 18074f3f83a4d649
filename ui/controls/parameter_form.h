#pragma once

#include "ui/controls/parameter_editor.h"
#include "ui/document/document.h"

namespace drover {

class Fold;

/// Controls for some of the study's settings, generated from their declarations. Rare ones fold away.
/// It follows the document, and builds itself again when the model or the strategy brings other parameters.
class ParameterForm : public QWidget {
    Q_OBJECT

public:
    using Filter = std::function<bool(const Parameter&)>;

    ParameterForm(Document& document, Filter filter, QWidget* parent = nullptr);

    /// The filter for every key that starts with `prefix`.
    static Filter section(std::string prefix);
    static Filter among(std::vector<std::string> keys);

Q_SIGNALS:
    /// There are new controls, which Qt puts at the end of the tab order.
    void rebuilt();

private:
    void showStudy();
    void build(const Catalog& parameters);
    void addRow(QFormLayout& form, const Parameter& parameter, bool hasValue);

    Document& document_;
    Filter filter_;
    QWidget* body_ = nullptr;
    std::string builtFor_; ///< the keys and their help, which tell one model's parameters from another's
    Fold* more_ = nullptr;
    std::map<std::string, ParameterEditor> editors_;
};

} // namespace drover
