#pragma once

#include "analysis/study/evaluator.h"
#include "analysis/study/study.h"
#include "analysis/video/tracking.h"
#include "ui/document/jobs.h"

#include <QObject>
#include <optional>

namespace drover {

class Document;

/// Files to open, and how.
struct Opening {
    Files files; ///< none for the built-in sample
    std::vector<Assignment> reading;
    bool replaces = true; ///< the study's recordings; else they stay
};

struct RecordingState {
    QString words;
    QString failure;                            ///< empty unless it failed
    std::shared_ptr<const Recording> recording; ///< null unless it is up to date
};

/// The recordings of a document: opens them, says how each stands, and knows which the controls are for.
class Recordings : public QObject {
    Q_OBJECT

public:
    explicit Recordings(Document& document);

    /// The study takes footage at once, and a lone table only when that has been read.
    void open(const Opening& opening);
    /// Other data is being looked at, and is not yet in the study.
    bool isOpening() const;

    /// Null if the controls are for every one of several.
    const RecordingEntry* chosen() const;
    /// Empty for every one.
    void choose(const std::string& label);
    /// The one whose footage is in the view, or null.
    const RecordingEntry* onView() const;
    RecordingState stateOf(const RecordingEntry& entry) const;

    /// Null unless it is being tracked.
    std::shared_ptr<const Tracking> trackedSoFar(const RecordingEntry& entry) const;

    /// The values on which the recordings agree that `set` would change.
    Settings values() const;
    bool differIn(const std::string& key) const;
    /// Gives a reading key to the chosen one, or to each that it concerns. No value returns it to its default.
    void set(Study& study, const std::string& key, const std::optional<Value>& value) const;
    /// One step of undo.
    void edit(const QString& description, const std::string& label, const std::function<void(RecordingEntry&)>& change);

    /// Its data as that was last read; may be null.
    const Recording* lastRead() const;

Q_SIGNALS:
    void chosenChanged();
    /// Other recordings have taken the place of the user's own.
    void replaced();
    /// The first results after `open` are there.
    void opened();
    /// Footage is in the study, whether or not it can be tracked.
    void footageOpened();
    /// The files cannot be read until a setting says how.
    void needSettings(const drover::Opening& tried);

private:
    std::vector<std::size_t> concernedBy(const std::string& key) const;
    void take(std::vector<RecordingEntry> found, bool replaces, const Evaluator& read);
    void followTheStudy();

    Document& document_;
    std::string chosen_;
    std::vector<std::string> labels_; ///< as the study last had them
    bool awaitsResults_ = false;
};

} // namespace drover
