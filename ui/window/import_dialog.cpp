#include "ui/window/import_dialog.h"

#include "analysis/figures/paths_figure.h"
#include "analysis/study/facts.h"
#include "analysis/study/read_entry.h"
#include "analysis/study/recording_list.h"
#include "core/base/text.h"
#include "ui/controls/widgets.h"

#include <fmt/format.h>

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGridLayout>
#include <QLabel>
#include <QScrollArea>
#include <algorithm>

namespace drover {

namespace {

/// The ids, classes and body parts that the settings could name.
std::string namesIn(const Recording& recording) {
    constexpr std::size_t mostNames = 20;
    const auto line = [&](const char* label, std::vector<std::string> names) {
        if (names.size() > mostNames) {
            names.resize(mostNames);
            names.emplace_back("…");
        }
        return names.empty() ? "" : fmt::format("\n{}: {}", label, joined(names));
    };
    std::vector<std::string> ids;
    for (const Animal& animal : recording.tracks.animals)
        if (!animal.id.empty() && ids.size() <= mostNames) ids.push_back(animal.id);
    std::vector<std::string> classes;
    classes.reserve(recording.conventions.report.classes.size());
    for (const auto& [name, tally] : recording.conventions.report.classes) classes.push_back(name);
    return line("Ids", ids) + line("Classes", classes) + line("Body parts", recording.parts);
}

} // namespace

struct ImportDialog::Outcome {
    TablePreview preview;
    std::optional<Figure> paths; ///< none if the files cannot be read
    QString text;
};

ImportDialog::ImportDialog(const std::vector<std::filesystem::path>& files, const Settings& settings, QWidget* parent)
    : QDialog(parent), entry_{files, {}, settings},
      rows_(new TableView("previewRows", tr("The first rows of the file"))), paths_(new FigureView("previewPaths")),
      check_(new LinkedText("importCheck")) {
    setObjectName("importDialog");
    setWindowTitle(tr("Import %1").arg(QString::fromStdString(files.front().filename().string())));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    open_ = buttons->button(QDialogButtonBox::Open);
    open_->setObjectName("importOpen");
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(10);
    grid->addWidget(makeScrolling(makeForm()), 0, 0, 3, 1);
    grid->addLayout(makeColumnChoosers(), 0, 1, 1, 2);
    grid->addWidget(rows_, 1, 1, 1, 2);
    grid->addWidget(paths_, 2, 1);
    grid->addWidget(makeScrolling(check_), 2, 2);
    grid->addWidget(buttons, 3, 0, 1, 3);
    grid->setRowStretch(1, 2);
    grid->setRowStretch(2, 3);
    for (int column = 0; column < 3; ++column) grid->setColumnStretch(column, 1);
    connect(check_, &QLabel::linkActivated, this, [this](const QString& key) {
        if (editors_.contains(key.toStdString())) editors_.at(key.toStdString()).widget->setFocus();
    });
    resize(1060, 640);
    refresh();
}

QWidget* ImportDialog::makeForm() {
    auto* holder = new QWidget;
    QFormLayout* form = addForm(*holder);
    for (const Parameter& parameter : parametersOf<ImportSettings>()) {
        const ParameterEditor editor = makeEditor(
            parameter, false, [this, key = parameter.key](const std::optional<Value>& value) { change(key, value); });
        addRow(*form, parameter, editor);
        editors_[parameter.key] = editor;
    }
    return holder;
}

QLayout* ImportDialog::makeColumnChoosers() {
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(6);
    int place = 0;
    for (const char* key : {"x", "y", "id", "frame", "t", "vx", "vy", "trial"}) {
        auto* chooser = choosers_[key] = new QComboBox;
        chooser->setObjectName(QString("column.") + key);
        chooser->setAccessibleName(tr("The column for %1").arg(key));
        chooser->setToolTip(chooser->accessibleName());
        chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        connect(chooser, &QComboBox::activated, this, [this, key](int number) { chooseColumn(key, number); });
        grid->addWidget(makeLabel(QString("  %1").arg(key)), place / 4, 2 * (place % 4), Qt::AlignRight);
        grid->addWidget(chooser, place / 4, 2 * (place % 4) + 1);
        grid->setColumnStretch(2 * (place % 4) + 1, 1);
        ++place;
    }
    return grid;
}

/// `number` counts from 1; 0 leaves the column to be found by its name.
void ImportDialog::chooseColumn(const std::string& key, int number) {
    const std::string before = readSettings<ImportSettings>(entry_.settings).columns;
    std::vector<std::string> parts;
    for (const std::string_view part : split(before, ','))
        if (!trimmed(part).empty() && trimmed(split(part, '=')[0]) != key) parts.emplace_back(trimmed(part));
    if (number > 0) parts.push_back(fmt::format("{}={}", key, number));
    change("import.columns", parts.empty() ? std::nullopt : std::optional<Value>(joined(parts, ",")));
}

void ImportDialog::change(const std::string& key, const std::optional<Value>& value) {
    try {
        setOwn(entry_, key, value);
        refresh();
    } catch (const UsageError&) {
        jobs_.cancelAll();
        open_->setEnabled(false);
        check_->showText(currentErrorMessage(), studyParameters());
    }
}

void ImportDialog::refresh() {
    const Settings values = withDefaults(entry_.settings, parametersOf<ImportSettings>());
    for (const auto& [key, editor] : editors_)
        editor.show(values.contains(key) ? std::optional(values.at(key)) : std::nullopt);
    open_->setEnabled(false);
    check_->setText(tr("Reading…"));
    jobs_.start("preview", [this, entry = entry_](Progress& progress) {
        Outcome outcome{previewOf(entry.files, readSettings<ImportSettings>(entry.settings))};
        try {
            const Recording recording = readEntry(entry, nullptr, {}, progress);
            const Measurements rows = measureRows(recording.tracks, {}, progress);
            std::string text;
            for (const Fact& fact : factsOf(recording, rows, measureGroup(recording.tracks, rows, progress)))
                text += fact.label + ": " + fact.text + '\n';
            outcome.text = QString::fromStdString(text + namesIn(recording));
            outcome.paths = pathsFigure(recording);
        } catch (const std::exception&) {
            outcome.text = "⚠ " + currentErrorMessage();
        }
        return [this, outcome] { showOutcome(outcome); };
    });
}

void ImportDialog::showOutcome(const Outcome& outcome) {
    showRows(outcome.preview);
    check_->showText(outcome.text, studyParameters());
    open_->setEnabled(outcome.paths.has_value());
    if (outcome.paths)
        paths_->setFigure(*outcome.paths);
    else
        paths_->setMessage("The paths appear here once the file can be read.");
}

void ImportDialog::showRows(const TablePreview& preview) {
    Table table;
    std::size_t width = preview.header.size();
    for (const auto& row : preview.rows) {
        table.rows.emplace_back(row.begin(), row.end());
        width = std::max(width, row.size());
    }
    QStringList choices{tr("by its name")};
    for (std::size_t column = 0; column < width; ++column) {
        table.columns.push_back(std::to_string(column + 1) +
                                (column < preview.header.size() ? ": " + preview.header[column] : ""));
        choices.append(QString::fromStdString(table.columns.back()));
    }
    rows_->showRows(
        table.rows.size(), [rows = table.rows](std::size_t row) { return Table{{}, {rows[row]}}; }, table.columns);
    const std::string chosen = readSettings<ImportSettings>(entry_.settings).columns;
    for (const auto& [key, chooser] : choosers_) {
        chooser->clear();
        chooser->addItems(choices);
        for (const std::string_view part : split(chosen, ','))
            if (part.starts_with(key + "="))
                chooser->setCurrentIndex(
                    static_cast<int>(std::clamp(parseNumber(part.substr(key.size() + 1)).value_or(0), 0.0, 1e3)));
    }
}

} // namespace drover
