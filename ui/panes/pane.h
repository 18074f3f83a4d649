#pragma once

#include "ui/panes/page.h"

namespace drover {

/// A page that shows the document's subject, and does so again only when that, or how to draw it, has changed.
class Pane : public Page {
public:
    Pane(Document& edited, const QString& answerName) : Page(edited, answerName) {
        connect(&edited, &Document::resultsChanged, this, [this] {
            Inputs now{document().shown(), document().peer(), document().study().section("figure.")};
            if (const auto field = figureSettings().site.field) writeSettings(*field, std::get<Settings>(now));
            if (std::exchange(shown_, now) != now) showSubject();
        });
    }

protected:
    /// The subject may be empty.
    virtual void showSubject() = 0;

private:
    using Inputs = std::tuple<AnalysedRecording, AnalysedRecording, Settings>;

    Inputs shown_;
};

} // namespace drover
