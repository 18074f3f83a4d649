#pragma once

#include "analysis/sweep/sweep_runner.h"
#include "ui/controls/table_view.h"
#include "ui/document/document.h"

class QCheckBox;

namespace drover {

/// A sweep's runs as a table that can be sorted. Choosing one replays it.
class RunList : public QWidget {
public:
    explicit RunList(Document& document);

    void showRuns(std::shared_ptr<const SweepResults> results);

private:
    void list();
    void replay(std::size_t run);

    Document& document_;
    QCheckBox* onlyMisses_;
    TableView* table_;
    std::shared_ptr<const SweepResults> results_;
    std::vector<std::size_t> listed_; ///< the run in each row
    Jobs jobs_;                       ///< last, so that its work stops first
};

} // namespace drover
