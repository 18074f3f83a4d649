#pragma once

#include "ui/document/document.h"

#include <QWidget>

namespace drover {

/// A page whose stage is worked out, and drawn, only while it is on view.
class StagePane : public QWidget {
public:
    explicit StagePane(Document& document) : document_(document) {
        const auto update = [this] {
            if (isVisible()) refresh(false);
        };
        connect(&document, &Document::resultsChanged, this, update);
        connect(&document.evaluation(), &Evaluation::advanced, this, update);
        connect(&document.jobs(), &Jobs::changed, this, update);
    }

protected:
    /// `shown` is true if the page has just come on view.
    virtual void refresh(bool shown) = 0;
    void showEvent(QShowEvent* /*event*/) override { refresh(true); }
    Document& document() const { return document_; }
    Evaluation& evaluation() const { return document_.evaluation(); }

    /// Its result if that is up to date; else null, and the work is started. One that failed is tried `again` only if
    /// told to.
    template <class Result>
    std::shared_ptr<const Result> wanted(const StageOf<Result>& stage, bool again) const {
        if (again) evaluation().retry(stage);
        if (!document_.dataIsStale()) evaluation().want(stage);
        return document_.evaluator().fresh(stage);
    }

    /// For a stage whose result is up to date.
    Chapter chapterOf(const Stage& stage) const {
        return stage.chapter(document_.evaluator(), readSettings<FigureSettings>(document_.study().settings)).value();
    }

    /// A chapter's findings, then its warnings.
    static QString textOf(const Chapter& chapter) {
        std::string text;
        for (const Fact& fact : chapter.facts)
            if (!fact.text.empty()) text += fact.text + "\n\n";
        for (const Warning& warning : chapter.warnings) text += "⚠ " + warning.text + "\n\n";
        return QString::fromStdString(text).trimmed();
    }

private:
    Document& document_;
};

} // namespace drover
