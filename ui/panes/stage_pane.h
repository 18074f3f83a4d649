#pragma once

#include "ui/panes/page.h"

namespace drover {

/// A page whose stage is worked out, and drawn, only while it is on view.
class StagePane : public Page {
public:
    StagePane(Document& edited, const QString& answerName) : Page(edited, answerName) {
        const auto update = [this] {
            if (isVisible()) refresh(false);
        };
        connect(&edited, &Document::resultsChanged, this, update);
        connect(&edited.evaluation(), &Evaluation::advanced, this, update);
        connect(&edited.jobs(), &Jobs::changed, this, update);
    }

protected:
    /// `shown` is true if the page has just come on view.
    virtual void refresh(bool shown) = 0;
    void showEvent(QShowEvent* /*event*/) override { refresh(true); }
    Evaluation& evaluation() const { return document().evaluation(); }

    /// Its result if that is up to date; else null, and the work is started. One that failed is tried `again` only if
    /// told to.
    template <class Result>
    std::shared_ptr<const Result> wanted(const StageOf<Result>& stage, bool again) const {
        if (again) evaluation().retry(stage);
        if (!document().dataIsStale()) evaluation().want(stage);
        return document().evaluator().fresh(stage);
    }

    /// For a stage whose result is up to date.
    Chapter chapterOf(const Stage& stage) const {
        return stage.chapter(document().evaluator(), figureSettings()).value();
    }
};

} // namespace drover
