#include "ui/window/export_dialog.h"

#include "analysis/study/evaluator.h"
#include "core/base/text.h"
#include "ui/controls/widgets.h"
#include "ui/document/jobs.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QMimeData>
#include <QPushButton>

namespace drover {

ExportDialog::ExportDialog(Figure first, Results results, Settings settings, QWidget* parent)
    : QDialog(parent), first_(std::move(first)), results_(std::move(results)), settings_(std::move(settings)),
      panels_{first_.name}, figures_(new QListWidget), preview_(makeLabel()), note_(makeText("exportNote")) {
    setObjectName("exportDialog");
    setWindowTitle(tr("Export a figure"));
    describe(*figures_, "exportPanels", tr("Tick further figures to make lettered panels, in the order of the ticks"));
    describe(*preview_, "exportPreview", tr("The figure as it will be saved"));
    preview_->setAlignment(Qt::AlignCenter);
    preview_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    std::vector<Figure> all = results_.figures(readSettings<FigureSettings>(settings_));
    std::erase_if(all, [&](const Figure& figure) { return figure.name == first_.name; });
    all.insert(all.begin(), first_);
    for (const Figure& figure : all) {
        auto* item = new QListWidgetItem(QString::fromStdString(figure.title), figures_);
        item->setData(Qt::UserRole, QString::fromStdString(figure.name));
        item->setCheckState(figure.name == first_.name ? Qt::Checked : Qt::Unchecked);
    }
    connect(figures_, &QListWidget::itemChanged, this, &ExportDialog::takePanel);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* save = makeButton(
        tr("Save…"), tr("Save as PDF, SVG or PNG, with the numbers as CSV and the methods as text"), "exportSave");
    QPushButton* copy =
        makeButton(tr("Copy"), tr("Put the figure on the clipboard, as a picture and as SVG"), "exportCopy");
    buttons->addButton(save, QDialogButtonBox::AcceptRole);
    buttons->addButton(copy, QDialogButtonBox::ActionRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(copy, &QPushButton::clicked, this, [this] {
        auto* contents = new QMimeData;
        contents->setImageData(sheet().image(readSettings<FigureSettings>(settings_).dpi));
        contents->setData("image/svg+xml", sheet().bytes("svg"));
        QGuiApplication::clipboard()->setMimeData(contents);
        note_->setText(tr("Copied."));
    });

    auto* grid = new QGridLayout(this);
    grid->addWidget(makeForm(), 0, 0);
    grid->addWidget(figures_, 1, 0);
    grid->addWidget(preview_, 0, 1, 2, 1);
    grid->addWidget(note_, 2, 0);
    grid->addWidget(buttons, 2, 1);
    grid->setRowStretch(1, 1);
    grid->setColumnStretch(1, 1);
    later_.setSingleShot(true);
    connect(&later_, &QTimer::timeout, this, &ExportDialog::showPreview);
    resize(1060, 660);
}

QWidget* ExportDialog::makeForm() {
    auto* holder = new QWidget;
    auto* form = new QFormLayout(holder);
    form->setContentsMargins({});
    form->setVerticalSpacing(3);
    auto* presets = new QHBoxLayout;
    for (const auto& [name, size] : {std::pair{tr("One column"), Vec2{85, 80}}, {tr("Two columns"), Vec2{175, 110}}}) {
        QPushButton* button = makeButton(name, tr("%1 mm wide").arg(size.x), QString("width%1").arg(size.x));
        button->setAutoDefault(false);
        presets->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, wanted = size] {
            change("figure.width", wanted.x);
            change("figure.height", wanted.y);
        });
    }
    form->addRow(presets);
    const Catalog catalog = parametersOf<FigureSettings>();
    for (const std::string key : {"width", "height", "dpi", "font_size", "scale", "range", "titles", "captions",
                                  "title", "x_label", "y_label", "columns"}) {
        const Parameter& parameter = *findParameter(catalog, "figure." + key);
        const ParameterEditor editor = editors_[parameter.key] =
            makeEditor(parameter, false,
                       [this, whole = parameter.key](const std::optional<Value>& value) { change(whole, value); });
        form->addRow(QString::fromStdString(withUnit(parameter.label, parameter.unit.symbol)), editor.widget);
    }
    return holder;
}

void ExportDialog::change(const std::string& key, const std::optional<Value>& value) {
    note_->clear();
    try {
        if (value)
            assign(settings_, parametersOf<FigureSettings>(), {key, *value});
        else
            settings_.erase(key);
    } catch (const UsageError&) {
        note_->setText(currentErrorMessage());
    }
    later_.start();
}

void ExportDialog::takePanel(const QListWidgetItem* item) {
    const std::string name = item->data(Qt::UserRole).toString().toStdString();
    std::erase(panels_, name);
    if (item->checkState() == Qt::Checked) panels_.push_back(name);
    findChild<QPushButton*>("exportSave")->setEnabled(!panels_.empty());
    later_.start();
}

Sheet ExportDialog::sheet() const {
    const auto settings = readSettings<FigureSettings>(settings_);
    const std::vector<Figure> all = results_.figures(settings);
    std::vector<Figure> panels;
    for (const std::string& name : panels_) {
        const auto found = std::ranges::find(all, name, &Figure::name);
        panels.push_back(found != all.end() && (name != first_.name || found->title == first_.title) ? *found : first_);
    }
    return {std::move(panels), settings};
}

PaperFigure ExportDialog::recipe() const {
    return {{}, panels_, settings_};
}

void ExportDialog::resizeEvent(QResizeEvent* /*event*/) {
    later_.start();
}

void ExportDialog::showPreview() {
    const Settings values = withDefaults(settings_, parametersOf<FigureSettings>());
    for (const auto& [key, editor] : editors_)
        editor.show(values.contains(key) ? std::optional(values.at(key)) : std::nullopt);
    const auto settings = readSettings<FigureSettings>(settings_);
    QImage image = sheet().image(25.4 * devicePixelRatio() *
                                 std::min(preview_->width() / settings.width, preview_->height() / settings.height));
    image.setDevicePixelRatio(devicePixelRatio());
    preview_->setPixmap(QPixmap::fromImage(image));
}

} // namespace drover
