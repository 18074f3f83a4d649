#include "ui/window/export_dialog.h"

#include "analysis/figures/plot.h"
#include "core/base/text.h"
#include "core/base/toml_file.h"
#include "ui/controls/widgets.h"
#include "ui/document/jobs.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QFormLayout>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMimeData>
#include <QScrollArea>
#include <QTabWidget>

namespace drover {
namespace {

constexpr double smallestTypeForPrint = 7; // points

bool isOfAPanel(const std::string& key) {
    return findParameter(parametersOf<PanelSettings>(), key) != nullptr;
}

bool choosesContents(const Parameter& one) {
    return isAmong(one.key, "figure.smooth figure.show_ground figure.colour_by figure.clip figure.frame figure.moments "
                            "figure.scale figure.range");
}

Catalog contentParameters() {
    Catalog parameters = parametersOf<FigureSettings>();
    std::erase_if(parameters, std::not_fn(choosesContents));
    return parameters;
}

Catalog sheetParameters() {
    Catalog parameters = parametersOf<FigureSettings>();
    std::erase_if(parameters, [](const Parameter& one) { return one.shown != Shown::never || choosesContents(one); });
    Parameter& font = *std::ranges::find(parameters, "figure.font", &Parameter::key);
    font.choices = {""};
    for (const QString& family : QFontDatabase::families(QFontDatabase::Latin))
        font.choices.push_back(family.toStdString());
    font.choiceLabels = font.choices;
    font.choiceLabels[0] = "Arial, or the nearest";
    return parameters;
}

} // namespace

ExportDialog::ExportDialog(Figure first, Results results, Settings settings, QWidget* parent)
    : QDialog(parent), first_(std::move(first)), results_(std::move(results)), settings_(std::move(settings)),
      panel_(makeList("exportPanel", tr("The panel that these settings are for"))), figures_(new QListWidget),
      preview_(makeLabel()), caption_(makeText("exportCaption")), note_(new LinkedText("exportNote")) {
    setObjectName("exportDialog");
    setWindowTitle(tr("Export a figure"));
    for (const Figure& panel : panelsOf({&first_, 1})) panels_.push_back(panel.name);
    if (panels_.size() > 1) settings_.try_emplace("figure.width", twoColumns);
    for (const Parameter& one : parametersOf<PanelSettings>()) ofPanels_[panels_[0]].insert(settings_.extract(one.key));

    describe(*figures_, "exportPanels", tr("Tick further figures to make lettered panels, in the order of the ticks"));
    describe(*preview_, "exportPreview", tr("The figure as it will be saved"));
    preview_->setAlignment(Qt::AlignCenter);
    preview_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    figures_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    std::vector<Figure> all = results_.figures(settings_);
    const auto isTicked = [&](const Figure& figure) { return std::ranges::count(panels_, figure.name) > 0; };
    std::erase_if(all, [&](const Figure& figure) { return isTicked(figure) || !figure.panels.empty(); });
    std::ranges::copy(panelsOf({&first_, 1}), std::inserter(all, all.begin()));
    for (const Figure& figure : all) {
        auto* item = new QListWidgetItem(QString::fromStdString(figure.title), figures_);
        item->setData(Qt::UserRole, QString::fromStdString(figure.name));
        item->setCheckState(isTicked(figure) ? Qt::Checked : Qt::Unchecked);
    }
    listPanels();
    connect(figures_, &QListWidget::itemChanged, this, &ExportDialog::takePanel);
    connect(panel_, &QComboBox::activated, this, &ExportDialog::showPreview);

    QWidget* left = columnOf({makeHeading(tr("Tick the panels")), withSearch(figures_), makeSettings()});
    left->setFixedWidth(23 * fontMetrics().height());
    QWidget* caption =
        columnOf({makeHeading(tr("The caption, which is saved as text beside it")), makeScrolling(caption_)});
    caption->setFixedHeight(8 * fontMetrics().height());
    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(14);
    grid->addWidget(left, 0, 0, 3, 1);
    grid->addWidget(preview_, 0, 1, 1, 2);
    grid->addWidget(caption, 1, 1, 1, 2);
    grid->addWidget(note_, 2, 1);
    grid->addWidget(makeButtons(), 2, 2);
    grid->setRowStretch(0, 1);
    grid->setColumnStretch(1, 1);
    later_.setSingleShot(true);
    connect(&later_, &QTimer::timeout, this, &ExportDialog::showPreview);
    resize(1160, 680);
}

QWidget* ExportDialog::makeButtons() {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* save =
        makeButton(tr("Save…"), tr("Save as PDF, SVG or PNG, with the numbers, the caption and the methods beside it"),
                   "exportSave");
    QPushButton* copy =
        makeButton(tr("Copy"), tr("Put the figure on the clipboard, as a picture and as SVG"), "exportCopy");
    buttons->addButton(save, QDialogButtonBox::AcceptRole);
    buttons->addButton(copy, QDialogButtonBox::ActionRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(copy, &QPushButton::clicked, this, [this] {
        auto* contents = new QMimeData;
        const Sheet copied = sheet();
        contents->setImageData(copied.image(readSettings<FigureSettings>(settings_).dpi));
        contents->setData("image/svg+xml", copied.bytes("svg"));
        QGuiApplication::clipboard()->setMimeData(contents);
        note_->setText(tr("Copied."));
    });
    return buttons;
}

QWidget* ExportDialog::makeSettings() {
    auto* presets = new QWidget;
    auto* row = new QHBoxLayout(presets);
    row->setContentsMargins({});
    for (const auto& [name, width] : {std::pair{tr("One column"), 85.0}, {tr("Two columns"), twoColumns}}) {
        QPushButton* button = makeButton(name, tr("%1 mm wide").arg(width), QString("width%1").arg(width));
        button->setAutoDefault(false);
        row->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, wanted = width] {
            change("figure.width", wanted);
            for (const char* key : {"figure.height", "figure.columns"}) change(key, {});
        });
    }
    auto* tabs = new QTabWidget;
    tabs->setObjectName("exportTabs");
    tabs->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    for (const auto& [title, page] : {std::pair{tr("Size and style"), columnOf({presets, makeForm(sheetParameters())})},
                                      {tr("Contents"), columnOf({makeForm(contentParameters())})},
                                      {tr("Axes"), columnOf({panel_, makeForm(parametersOf<PanelSettings>())})}}) {
        page->setContentsMargins(6, 6, 6, 6);
        page->layout()->setAlignment(Qt::AlignTop);
        tabs->addTab(page, title);
    }
    return tabs;
}

QWidget* ExportDialog::makeForm(const Catalog& parameters) {
    auto* holder = new QWidget;
    QFormLayout* form = addForm(*holder);
    for (const Parameter& parameter : parameters)
        addRow(*form, parameter,
               editors_[parameter.key] =
                   makeEditor(parameter, false,
                              [this, key = parameter.key](const std::optional<Value>& value) { change(key, value); }));
    return holder;
}

void ExportDialog::keyPressEvent(QKeyEvent* event) {
    // Enter ends the typing of a value, and must not save as well.
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) QDialog::keyPressEvent(event);
}

Settings& ExportDialog::settingsOf(const std::string& key) {
    return isOfAPanel(key) ? ofPanels_[panel_->currentData().toString().toStdString()] : settings_;
}

void ExportDialog::change(const std::string& key, const std::optional<Value>& value) {
    const Catalog catalog = parametersOf<FigureSettings, PanelSettings>();
    note_->clear();
    try {
        if (value)
            assign(settingsOf(key), catalog, {key, *value});

        else
            settingsOf(key).erase(key);
    } catch (const UsageError&) {
        note_->showText(currentErrorMessage(), catalog);
    }
    if (readSettings<FigureSettings>(settings_).fontSize.value_or(infinity) < smallestTypeForPrint)
        note_->setText(tr("Most journals want text of 7 pt or more."));
    later_.start();
}

void ExportDialog::takePanel(const QListWidgetItem* item) {
    const std::string name = item->data(Qt::UserRole).toString().toStdString();
    std::erase(panels_, name);
    if (item->checkState() == Qt::Checked) panels_.push_back(name);
    for (const char* button : {"exportSave", "exportCopy"})
        findChild<QPushButton*>(button)->setEnabled(!panels_.empty());
    listPanels();
    later_.start();
}

void ExportDialog::listPanels() {
    panel_->clear();
    for (const std::string& name : panels_)
        panel_->addItem(tr("Panel %1").arg(QChar('a' + panel_->count() % 26)), QString::fromStdString(name));
}

Sheet ExportDialog::sheet() const {
    const std::vector<Figure> all = results_.figures(settings_);
    std::vector<Figure> panels;
    for (const std::string& name : panels_) {
        const auto found = std::ranges::find(all, name, &Figure::name);
        if (name == first_.name && (found == all.end() || found->title != first_.title))
            panels.push_back(first_);
        else if (found != all.end())
            panels.push_back(*found);
        else
            panels.push_back(figureOf(plotSaying("These settings do not give this panel.")));
    }
    return Sheet(panels, recipe());
}

PaperFigure ExportDialog::recipe() const {
    PaperFigure recipe{{}, panels_, settings_};
    for (std::size_t p = 0; p < panels_.size(); ++p)
        if (const auto own = ofPanels_.find(panels_[p]); own != ofPanels_.end() && !own->second.empty())
            (p == 0 ? recipe.settings : recipe.laterPanels[p]).insert(own->second.begin(), own->second.end());
    return recipe;
}

void ExportDialog::resizeEvent(QResizeEvent* /*event*/) {
    later_.start();
}

void ExportDialog::showPreview() {
    for (const auto& [key, editor] : editors_) {
        const Settings values = withDefaults(settingsOf(key), parametersOf<FigureSettings, PanelSettings>());
        const bool automatic = !values.contains(key) || ((key == "figure.height" || key == "figure.columns") &&
                                                         plainText(values.at(key)) == "0");
        editor.show(automatic ? std::nullopt : std::optional(values.at(key)));
    }
    const Sheet shown = sheet();
    const QSizeF size = shown.millimetres();
    std::map<std::string, std::string> chosen{{"height", rounded(size.height())},
                                              {"columns", std::to_string(shown.columns())},
                                              {"font_size", rounded(shown.textPoints())}};
    chosen["range"] = "";
    for (std::size_t p = 0; p < shown.axes().size(); ++p)
        if (const ChartFrame& frame = shown.frameOf(p); frame.bar && frame.barLabel.contains(u'°'))
            chosen["range"] = rounded(frame.bar->range().low) + ", " + rounded(frame.bar->range().high);
    if (!panels_.empty()) {
        const ChartFrame& frame = shown.frameOf(static_cast<std::size_t>(panel_->currentIndex()));
        for (const auto& [name, axis] : {std::pair<std::string, const Axis*>{"x", &frame.x}, {"y", &frame.y}}) {
            chosen[name + "_label"] = axis->label;
            chosen[name + "_range"] = rounded(axis->range.low) + ", " + rounded(axis->range.high);
        }
    }
    for (const auto& [key, value] : chosen) editors_.at("figure." + key).showAutomatic(value);
    caption_->setText(QString::fromStdString(shown.caption()));
    QImage image = shown.image(25.4 * devicePixelRatio() *
                               std::min(preview_->width() / size.width(), preview_->height() / size.height()));
    image.setDevicePixelRatio(devicePixelRatio());
    preview_->setPixmap(QPixmap::fromImage(image));
}

} // namespace drover
