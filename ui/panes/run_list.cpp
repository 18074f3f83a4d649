#include "ui/panes/run_list.h"

#include "analysis/sweep/sweep_statistics.h"
#include "core/base/text.h"
#include "ui/controls/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QHeaderView>
#include <QScrollBar>

namespace drover {
namespace {

/// The columns of runs.csv that a person reads, those that matter most first, each with its heading.
std::vector<std::pair<std::string, std::string>> columnsOf(const Sweep& sweep) {
    const Units units = sweep.scenario.read<RunSettings>().units();
    std::vector<std::pair<std::string, std::string>> columns{{"run", "Run"}};
    for (const SweepAxis& axis : sweep.axes)
        columns.emplace_back(axis.key, sweptParameter(sweep.scenario, axis.key).label);
    columns.insert(columns.end(), {{"success", "Goal"},
                                   {"failure", "Why it was missed"},
                                   {"time", withUnit("Time", units.time)},
                                   {"arrived", "Share arrived"},
                                   {"splits", "Splits"}});
    for (const MeasureEntry& measure : measureEntries())
        columns.emplace_back(measure.name, withUnit(measure.label, measure.unit(units)));
    columns.insert(columns.end(), {{"herd", "Plausible herd"}, {"seed", "Seed"}, {"error", "Why it could not run"}});
    return columns;
}

Table::Cell cellOf(const Table& ofOneRun, const std::string& column) {
    const Table::Cell& cell =
        ofOneRun.rows.at(0).at(std::ranges::find(ofOneRun.columns, column) - ofOneRun.columns.begin());
    if (column != "success" || cell == Table::Cell("")) return cell;
    return cell == Table::Cell("true") ? "reached" : "missed";
}

std::vector<std::size_t> runsInOrder(const SweepResults& results, bool onlyMisses, const std::string& column,
                                     Progress& progress) {
    std::vector<std::pair<Table::Cell, std::size_t>> keyed;
    for (std::size_t run = 0; run < results.rows.size(); ++run) {
        progress.advance(run, results.rows.size());
        if (!results.rows[run] || (onlyMisses && results.rows[run]->outcome.success != false)) continue;
        const Table::Cell key = column == "run" ? 0.0 : cellOf(runsTable(results, std::array{run}), column);
        const auto* number = std::get_if<double>(&key);
        keyed.emplace_back(number != nullptr && std::isnan(*number) ? infinity : key, run);
    }
    std::ranges::sort(keyed);
    std::vector<std::size_t> runs(keyed.size());
    std::ranges::transform(keyed, runs.begin(), [](const auto& one) { return one.second; });
    return runs;
}

} // namespace

RunList::RunList(Document& document)
    : document_(document), onlyMisses_(new QCheckBox),
      table_(new TableView("runs", tr("The runs. Click one to replay it, or a heading to sort them"))) {
    describe(*onlyMisses_, "onlyMisses", tr("List only the runs that did not reach the goal"));
    QHeaderView* header = table_->horizontalHeader();
    header->setSortIndicatorShown(true);
    header->setSortIndicator(0, Qt::AscendingOrder);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(rowOf({onlyMisses_, makeLabel(tr("Click a run to replay it."))}));
    column->addWidget(table_, 1);
    connect(onlyMisses_, &QCheckBox::clicked, this, &RunList::list);
    connect(header, &QHeaderView::sortIndicatorChanged, this, &RunList::list);
    connect(table_, &TableView::rowChosen, this, [this](int row) { replay(listed_[row]); });
}

void RunList::showRuns(std::shared_ptr<const SweepResults> results) {
    results_ = std::move(results);
    list();
}

void RunList::list() {
    if (!results_) return;
    const auto columns = columnsOf(results_->plan.sweep());
    const QHeaderView* header = table_->horizontalHeader();
    const std::string by =
        columns[std::clamp<std::size_t>(header->sortIndicatorSection(), 0, columns.size() - 1)].first;
    jobs_.start("list", [this, results = results_, columns, by, misses = onlyMisses_->isChecked(),
                         backwards = header->sortIndicatorOrder() == Qt::DescendingOrder](Progress& progress) {
        std::vector<std::size_t> runs = runsInOrder(*results, misses, by, progress);
        if (backwards) std::ranges::reverse(runs);
        return [this, results, columns, misses, runs] {
            listed_ = runs;
            std::vector<std::string> headings(columns.size());
            std::ranges::transform(columns, headings.begin(), [](const auto& one) { return one.second; });
            const int scrolled = table_->verticalScrollBar()->value();
            table_->showRows(
                runs.size(),
                [results, columns, runs](std::size_t row) {
                    const Table whole = runsTable(*results, std::span(runs).subspan(row, 1));
                    Table shown{{}, {{}}};
                    for (const auto& column : columns) shown.rows[0].push_back(cellOf(whole, column.first));
                    return shown;
                },
                headings);
            table_->verticalScrollBar()->setValue(scrolled);
            onlyMisses_->setText(tr("Only runs that missed the goal") +
                                 (misses ? QString(" (%1)").arg(runs.size()) : ""));
        };
    });
}

void RunList::replay(std::size_t run) {
    if (run >= results_->plan.runs()) return; // the list is still that of another sweep
    document_.jobs().start("replay a run", [this, plan = results_->plan, run](Progress& progress) {
        return [this, run, scenario = plan.scenarioOfRun(plan.scenarioOfCell(run / plan.replicates(), progress), run)] {
            document_.running().replay(scenario, tr("Replay of run %1").arg(run + 1));
        };
    });
}

} // namespace drover
