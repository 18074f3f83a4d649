#include "ui/panes/edit_table.h"

#include "analysis/study/mending.h"
#include "ui/controls/widgets.h"

#include <QPushButton>
#include <QVBoxLayout>

namespace drover {

EditTable::EditTable(Document& document)
    : document_(document), table_(new TableView("edits", tr("Your edits of the tracks, in their order"))),
      remove_(makeButton(tr("Remove this edit"), tr("Take the chosen edit out of the study"), "removeEdit")) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(table_);
    column->addWidget(rowOf({remove_}));
    connect(table_, &TableView::currentRowChanged, this, [this](int row) { enable(*remove_, row >= 0); });
    connect(remove_, &QPushButton::clicked, this, [this] {
        const auto place = places_.at(static_cast<std::size_t>(table_->currentIndex().row()));
        document_.recordings().edit(tr("Remove an edit"), place.first,
                                    [&](RecordingEntry& one) { removeEdit(one, place.second); });
    });
    connect(&document, &Document::resultsChanged, this, &EditTable::showEdits);
    showEdits();
}

QString EditTable::title() const {
    return tr("Your edits: %1").arg(shown_.rows.size()) +
           (unapplied_ > 0 ? tr(", %1 not applied").arg(unapplied_) : "");
}

void EditTable::showEdits() {
    const bool several = document_.study().recordings.size() > 1;
    Table table{{"recording", "edit, by the ids when it was made", "state"}};
    places_.clear();
    unapplied_ = 0;
    for (const RecordingEntry& one : document_.study().recordings) {
        std::vector<TrackEdit> edits;
        try {
            edits = parseEdits(one.text("clean.edits"));
        } catch (const UsageError&) {
            continue; // the recording's state says what is wrong with them
        }
        const auto read = edits.empty() ? nullptr : document_.recordings().stateOf(one).recording;
        for (std::size_t e = 0; e < edits.size(); ++e) {
            std::string state = "Not tried yet";
            if (read && e < read->edits.size()) {
                const std::string& whyNot = read->edits[e].whyNot;
                state = whyNot.empty() ? "Applied" : "Not applied: " + whyNot;
                unapplied_ += whyNot.empty() ? 0 : 1;
            }
            table.rows.push_back({one.label(), edits[e].inWords(), state});
            places_.emplace_back(one.label(), e);
        }
    }
    if (table.rows != shown_.rows || shown_.columns.empty()) table_->showTable(table);
    shown_ = std::move(table);
    table_->setColumnHidden(0, !several);
    enable(*remove_, table_->currentIndex().isValid());
    Q_EMIT changed();
}

} // namespace drover
