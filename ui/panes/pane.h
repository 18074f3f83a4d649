#pragma once

#include "analysis/figures/figure_settings.h"
#include "ui/document/document.h"

#include <QWidget>

namespace drover {

/// A page of the analysis panel. It shows the document's subject again only when that, or how to draw it, has changed.
class Pane : public QWidget {
    Q_OBJECT

public:
    explicit Pane(Document& document) : document_(document) {
        connect(&document, &Document::resultsChanged, this, [this] {
            const Inputs now{document_.shown(), document_.peer(), document_.study().section("figure.")};
            if (std::exchange(shown_, now) != now) showSubject();
        });
    }

protected:
    /// The subject may be empty.
    virtual void showSubject() = 0;

    Document& document() const { return document_; }
    FigureSettings figureSettings() const { return readSettings<FigureSettings>(document_.study().settings); }

private:
    using Inputs = std::tuple<AnalysedRecording, AnalysedRecording, Settings>;

    Document& document_;
    Inputs shown_;
};

/// What a pane says in place of a figure before there is a subject.
inline const std::string nothingAnalysed = "Nothing is analysed yet. Drop a recording on the window.";

} // namespace drover
