#pragma once

#include "analysis/study/facts.h"
#include "core/base/error.h"
#include "core/base/parameter.h"

#include <QLabel>

namespace drover {

/// Sentences in which each key or flag of a setting appears as that setting's label. A click on one emits
/// `linkActivated` with the key. All else stays plain text.
class LinkedText : public QLabel {
public:
    explicit LinkedText(const QString& objectName = {});

    void showText(const QString& text, const Catalog& catalog);
    /// A paragraph for each that has a text, under its label and over its table.
    void showFacts(std::span<const Fact> facts, const Catalog& catalog);
    /// One paragraph each, with a link to the setting that mends it. It is hidden if there are none.
    void showWarnings(std::span<const Warning> warnings, const Catalog& catalog);
    /// As it is read on the screen.
    QString plainText() const;
};

} // namespace drover
