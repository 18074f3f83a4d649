#include "ui/panes/video_pane.h"

#include "analysis/import/tables/import_settings.h"
#include "core/base/text.h"
#include "core/space/shapes.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"

#include <fmt/format.h>

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <algorithm>

namespace drover {

VideoPane::VideoPane(Document& document)
    : document_(document), view_(new VideoView),
      play_(makeButton(tr("Play"), tr("Play or pause the footage"), "videoPlay")), frame_(new QSlider(Qt::Horizontal)),
      note_(makeText("videoNote")), click_(new QComboBox), metres_(new QLineEdit),
      preview_(new QCheckBox(tr("Preview the detector"))), map_(new QCheckBox(tr("Lay the map over it"))) {
    describe(*frame_, "videoFrame", tr("The frame on view"));
    describe(*click_, "videoClick", tr("What a click in the frame marks"));
    describe(*metres_, "videoMetres",
             tr("The ruler's length in metres, or the width and the height of the rectangle. Enter applies it"));
    describe(*preview_, "videoPreview", tr("Ring the animals that the present settings find in this frame"));
    describe(*map_, "videoMap", tr("Show the deviation map on the ground"));
    click_->addItems({tr("nothing"), tr("an animal, as an example"), tr("the dog"), tr("2 corners of the region"),
                      tr("2 ends of a ruler"), tr("4 corners of a rectangle")});
    click_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    metres_->setPlaceholderText(tr("10, or 10, 6"));
    play_->setCheckable(true);
    QPushButton* clear =
        makeButton(tr("Clear the marks"), tr("Forget the examples, the region and the scale"), "videoClear");
    QPushButton* save = makeButton(tr("Export clip…"), tr("Save the footage with its overlay as MP4"), "videoExport");

    auto* transport = new QHBoxLayout;
    transport->addWidget(play_);
    transport->addWidget(frame_, 1);
    auto* form = new QFormLayout;
    form->setVerticalSpacing(3);
    form->setHorizontalSpacing(8);
    form->addRow(tr("A click marks"), click_);
    form->addRow(tr("Metres"), metres_);
    for (QWidget* widget : std::initializer_list<QWidget*>{clear, preview_, map_, save}) form->addRow(widget);
    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(14);
    grid->addWidget(view_, 0, 0, 1, 2);
    grid->addLayout(transport, 1, 0, 1, 2);
    grid->addWidget(note_, 2, 0, 1, 2);
    grid->addWidget(new ParameterForm(document, ParameterForm::section("video.")), 3, 0, Qt::AlignTop);
    grid->addLayout(form, 3, 1);
    grid->setRowStretch(0, 1);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);

    connect(play_, &QPushButton::toggled, this, [this](bool on) { on ? timer_.start() : timer_.stop(); });
    connect(&timer_, &QTimer::timeout, this, [this] {
        if (!jobs_.busy("fetch a frame") && isVisible())
            frame_->setValue((frame_->value() + 1) % (frame_->maximum() + 1));
    });
    connect(frame_, &QSlider::valueChanged, this, &VideoPane::fetch);
    for (QCheckBox* box : {preview_, map_}) connect(box, &QCheckBox::toggled, this, &VideoPane::fetch);
    connect(click_, &QComboBox::activated, this, [this] { clicks_.clear(); });
    connect(metres_, &QLineEdit::returnPressed, this, &VideoPane::takeMeasures);
    connect(view_, &VideoView::clicked, this, &VideoPane::takeClick);
    connect(save, &QPushButton::clicked, this, [this] { Q_EMIT exportWanted(map_->isChecked()); });
    connect(clear, &QPushButton::clicked, this, [this] {
        clicks_.clear();
        document_.edit(tr("Clear the marks"), [](Study& study) {
            for (const char* key : {"video.examples", "video.region", "video.ruler", "video.ground_points"})
                study.unset(key);
        });
        fetch();
    });
    connect(&jobs_, &Jobs::failed, note_, &QLabel::setText);
    connect(&document, &Document::resultsChanged, this, &VideoPane::takeStudy);
}

void VideoPane::takeStudy() {
    const std::filesystem::path file = document_.study().footage();
    if (file != (player_ ? player_->file() : std::filesystem::path())) {
        jobs_.cancelAll();
        player_ = file.empty() ? nullptr : std::make_shared<Player>(file);
        clicks_.clear();
        view_->setContent({});
        note_->clear();
    }
    const FootageLink* footage = document_.data() ? document_.data().recording->footage.get() : nullptr;
    timer_.setInterval(qRound(1000 / (footage != nullptr ? footage->fps.value_or(25) : 25)));
    fetch();
}

void VideoPane::fetch() {
    fetchAgain_ = jobs_.busy("fetch a frame");
    if (!player_ || fetchAgain_) return;
    // While the tracks are out of date, the preview shows what the new settings will find.
    const bool previews = preview_->isChecked() || document_.dataIsStale();
    const auto settings = previews ? std::optional(document_.study().section("video.")) : std::nullopt;
    jobs_.start("fetch a frame", [this, player = player_, number = frame_->value(), settings](Progress& /*progress*/) {
        return [this, still = std::make_shared<const Still>(player->stillAt(number, settings))] {
            showStill(still);
            if (fetchAgain_) fetch();
        };
    });
}

void VideoPane::showStill(const std::shared_ptr<const Still>& still) {
    frame_->setMaximum(static_cast<int>(std::clamp<std::int64_t>(still->frames - 1, 0, 1'000'000'000)));
    const bool fresh = !document_.dataIsStale();
    VideoView::Content content{still, fresh && still->note.empty() ? document_.data() : AnalysedRecording(),
                               map_->isChecked()};
    const auto settings = readSettings<VideoSettings>(document_.study().settings);
    std::vector<FrameMark> marks = clicks_;
    marks.insert(marks.end(), settings.examples.begin(), settings.examples.end());
    for (const GroundPoint& point : settings.groundPoints) marks.push_back(point.mark);
    if (const Ruler& ruler = settings.ruler; ruler.exists())
        marks.insert(marks.end(), {{ruler.frame, ruler.pixels.from}, {ruler.frame, ruler.pixels.to}});
    for (const FrameMark& mark : marks)
        if (mark.frame == static_cast<double>(still->number)) content.marks.push_back(mark.pixel);
    view_->setContent(std::move(content));
    std::string note =
        fmt::format("Frame {} of {}. ", still->number, withCommas(static_cast<std::size_t>(still->frames)));
    if (!still->note.empty())
        note += fmt::format("Found {}: {}", still->found.size(), still->note);
    else if (fresh && document_.data().recording->footage && document_.data().recording->footage->fps)
        note += fmt::format("{} frames a second, from {}.", rounded(*document_.data().recording->footage->fps, 4),
                            document_.data().recording->timeSource);
    note_->setText(QString::fromStdString(note));
}

void VideoPane::takeClick(Vec2 pixel) {
    const FrameMark point{static_cast<double>(view_->content().still->number), pixel};
    const auto kind = static_cast<Click>(click_->currentIndex());
    if (kind == Click::nothing) return;
    if (kind == Click::dog) {
        markDog(pixel);
    } else if (kind == Click::example) {
        std::vector<FrameMark> examples = readSettings<VideoSettings>(document_.study().settings).examples;
        examples.push_back(point);
        document_.set("video.examples", toRows(examples));
    } else {
        if (clicks_.size() == (kind == Click::groundPoints ? 4U : 2U) ||
            (!clicks_.empty() && clicks_[0].frame != point.frame))
            clicks_.clear();
        clicks_.push_back(point);
        takeMeasures();
    }
    fetch();
}

void VideoPane::takeMeasures() {
    std::vector<double> metres;
    const auto kind = static_cast<Click>(click_->currentIndex());
    // A ruler has one length, so its comma is a decimal one.
    const std::string text = (kind == Click::ruler ? metres_->text().replace(',', '.') : metres_->text()).toStdString();
    for (const std::string_view part : split(text, ',')) metres.push_back(parseNumber(trimmed(part)).value_or(missing));
    const std::vector<FrameMark> c = clicks_;
    if (c.size() != (kind == Click::groundPoints ? 4U : 2U)) return;
    if (kind == Click::region) {
        document_.set("video.region", toRows(Area{{c[0].pixel, c[1].pixel}}));
    } else if (metres.size() != c.size() / 2 || !std::ranges::all_of(metres, [](double value) { return value > 0; })) {
        metres_->setFocus();
        Q_EMIT document_.failed(kind == Click::ruler ? tr("Type the distance in metres, and press Enter.")
                                                     : tr("Type the metres from the first corner to the second, and "
                                                          "from the second to the third, and press Enter."));
    } else if (kind == Click::ruler) {
        document_.set("video.ruler", toRows(Ruler{c[0].frame, {c[0].pixel, c[1].pixel}, metres[0]}));
    } else {
        // Clockwise on the screen, whose y points down, is clockwise on the ground too.
        const double north = cross(c[1].pixel - c[0].pixel, c[2].pixel - c[1].pixel) > 0 ? -metres[1] : metres[1];
        const std::vector<GroundPoint> points{
            {c[0], {0, 0}}, {c[1], {metres[0], 0}}, {c[2], {metres[0], north}}, {c[3], {0, north}}};
        document_.set("video.ground_points", toRows(points));
    }
}

void VideoPane::markDog(Vec2 pixel) {
    const AnalysedRecording subject = view_->content().subject;
    const std::int64_t number = view_->content().still->number;
    const Frame* frame =
        subject && subject.recording->footage ? subject.tracks().findFrame(subject.tracks().clips[0], number) : nullptr;
    if (frame == nullptr || !subject.tracks().hasIdentities || !subject.recording->footage->covers(number)) return;
    const Vec2 point = subject.recording->footage->groundOf(number, pixel);
    const auto rows = std::span(subject.tracks().position).subspan(frame->begin, frame->end - frame->begin);
    const auto nearest =
        std::ranges::min_element(rows, {}, [&](Vec2 position) { return length(position - point); }) - rows.begin();
    const std::string dogs = readSettings<ImportSettings>(document_.study().settings).dogs;
    document_.set("import.dogs", dogs + (dogs.empty() ? "" : ",") +
                                     subject.tracks().animals[subject.tracks().animal[frame->begin + nearest]].id);
}

} // namespace drover
