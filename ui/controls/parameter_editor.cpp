#include "ui/controls/parameter_editor.h"

#include "core/base/statistics.h"
#include "core/base/toml_file.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QSlider>
#include <QWheelEvent>

namespace drover {
namespace {

using Edited = std::function<void(const std::optional<Value>&)>;

/// Leaves the wheel to the scrolling panel, unless the control has the focus.
template <class Control>
class Unwheeled : public Control {
public:
    Unwheeled() { this->setFocusPolicy(Qt::StrongFocus); }

protected:
    void wheelEvent(QWheelEvent* event) override {
        if (this->hasFocus())
            Control::wheelEvent(event);
        else
            event->ignore();
    }
};

/// Shows a number without trailing zeros, with a decimal point in any locale, as files have it.
class NumberBox : public Unwheeled<QDoubleSpinBox> {
public:
    NumberBox(const Parameter& parameter, const QString& name) {
        const bool whole = parameter.kind == Kind::integer;
        setLocale(QLocale::c());
        setDecimals(whole ? 0 : 4);
        setRange(parameter.range.low, parameter.range.high);
        setSingleStep(whole || parameter.range.size() > 100 ? 1 : roundNumberBelow(parameter.range.size() / 100));
        setKeyboardTracking(false);
        if (!parameter.unit.symbol.empty())
            setSuffix(' ' + QString::fromStdString(parameter.unit.symbol).replace("1/", "/"));
        setAccessibleName(name);
    }

    QSize sizeHint() const override {
        return {fontMetrics().horizontalAdvance("0.15 m/s") + 30, QDoubleSpinBox::sizeHint().height()};
    }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    QString textFromValue(double value) const override { return QString::number(value, 'g', 10); }
    QValidator::State validate(QString& text, int& position) const override {
        return QDoubleSpinBox::validate(text.replace(',', '.'), position);
    }
};

/// Even steps over a narrow range; over a wide one, steps that grow with the value.
class SliderScale {
public:
    static constexpr int steps = 200;

    explicit SliderScale(const Range& range)
        : range_(range), knee_(range.low > 0 ? range.low : 10), wide_(range.low >= 0 && range.high > 60 * knee_) {}

    int placeOf(double value) const { return qRound(steps * stretched(value) / stretched(range_.high)); }
    double valueAt(int place) const {
        const double length = stretched(range_.high) * place / steps;
        const double value = range_.low + (wide_ ? knee_ * std::expm1(length) : length);
        return range_.clamp(QString::number(value, 'g', wide_ ? 2 : 3).toDouble());
    }

private:
    double stretched(double value) const {
        return wide_ ? std::log1p((value - range_.low) / knee_) : value - range_.low;
    }

    Range range_;
    double knee_;
    bool wide_;
};

QWidget* rowOf(std::initializer_list<QWidget*> controls, QWidget* main) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    for (QWidget* control : controls) layout->addWidget(control, qobject_cast<QSlider*>(control) != nullptr ? 1 : 0);
    row->setFocusProxy(main);
    return row;
}

double numberIn(const Value& value) {
    const auto* whole = std::get_if<std::int64_t>(&value);
    return whole != nullptr ? static_cast<double>(*whole) : std::get<double>(value);
}

ParameterEditor numberEditor(const Parameter& parameter, const QString& name, const Edited& edited) {
    auto* box = new NumberBox(parameter, name);
    auto* slider = new Unwheeled<QSlider>;
    const SliderScale scale(parameter.range);
    const bool whole = parameter.kind == Kind::integer;
    slider->setOrientation(Qt::Horizontal);
    slider->setRange(0, SliderScale::steps);
    slider->setMinimumWidth(40);
    slider->setTracking(!parameter.restarts);
    slider->setFocusPolicy(Qt::ClickFocus); // the spin box serves the keyboard
    slider->setAccessibleName(name);
    QObject::connect(box, &QDoubleSpinBox::valueChanged, box, [edited](double value) { edited(value); });
    QObject::connect(slider, &QSlider::valueChanged, slider,
                     [=](int place) { edited(whole ? std::round(scale.valueAt(place)) : scale.valueAt(place)); });
    QObject::connect(slider, &QSlider::sliderMoved, box, [=](int place) {
        const QSignalBlocker quiet(box);
        box->setValue(scale.valueAt(place));
    });
    QWidget* row = rowOf({slider, box}, box);
    if (parameter.range.size() > 1e7) slider->hide();
    return {row, [=](const std::optional<Value>& value) {
                if (!value) return;
                const QSignalBlocker quietBox(box);
                const QSignalBlocker quietSlider(slider);
                if (box->value() != numberIn(*value)) box->setValue(numberIn(*value));
                if (!slider->isSliderDown()) slider->setValue(scale.placeOf(numberIn(*value)));
            }};
}

ParameterEditor pairEditor(const Parameter& parameter, const QString& name, const Edited& edited) {
    const std::array boxes{new NumberBox(parameter, name + " x"), new NumberBox(parameter, name + " y")};
    for (NumberBox* box : boxes)
        QObject::connect(box, &QDoubleSpinBox::valueChanged, box,
                         [=] { edited(Pair{boxes[0]->value(), boxes[1]->value()}); });
    return {rowOf({boxes[0], boxes[1]}, boxes[0]), [=](const std::optional<Value>& value) {
                for (std::size_t i = 0; value && i < boxes.size(); ++i) {
                    const QSignalBlocker quiet(boxes[i]);
                    boxes[i]->setValue(std::get<Pair>(*value)[i]);
                }
            }};
}

ParameterEditor choiceEditor(const Parameter& parameter, const Edited& edited) {
    auto* list = new Unwheeled<QComboBox>;
    for (const std::string& choice : parameter.choices) list->addItem(QString::fromStdString(choice));
    QObject::connect(list, &QComboBox::textActivated, list,
                     [edited](const QString& text) { edited(text.toStdString()); });
    return {list, [list](const std::optional<Value>& value) {
                if (value) list->setCurrentText(QString::fromStdString(std::get<std::string>(*value)));
            }};
}

ParameterEditor flagEditor(const Edited& edited) {
    auto* box = new QCheckBox;
    QObject::connect(box, &QCheckBox::clicked, box, [edited](bool on) { edited(on); });
    return {box, [box](const std::optional<Value>& value) { box->setChecked(value && std::get<bool>(*value)); }};
}

ParameterEditor textEditor(const Edited& edited) {
    auto* line = new QLineEdit;
    line->setPlaceholderText(QObject::tr("not set"));
    QObject::connect(line, &QLineEdit::editingFinished, line, [=] {
        if (!line->isModified()) return;
        line->setModified(false);
        edited(line->text().trimmed().isEmpty() ? std::nullopt : std::optional<Value>(line->text().toStdString()));
    });
    return {line, [line](const std::optional<Value>& value) {
                if (line->isModified()) return; // the user is typing
                if (!value || *value == Value(Rows()))
                    line->setText({}); // clear() would count as typing
                else if (const auto* text = std::get_if<std::string>(&*value))
                    line->setText(QString::fromStdString(*text));
                else if (const auto* number = std::get_if<double>(&*value))
                    line->setText(QString::number(*number));
                else
                    line->setText(QString::fromStdString(toToml(*value)));
            }};
}

} // namespace

QString toolTipOf(const Parameter& parameter) {
    const std::string range = parameter.choices.empty() ? allowedValues(parameter) : "";
    return QString("<p>%1</p><p><code>%2</code> %3</p>")
        .arg(QString::fromStdString(parameter.help).toHtmlEscaped(), QString::fromStdString(parameter.key),
             QString::fromStdString(range.empty() ? "" : range + " " + parameter.unit.symbol).toHtmlEscaped());
}

ParameterEditor makeEditor(const Parameter& parameter, bool hasValue, const Edited& edited) {
    const QString name = QString::fromStdString(parameter.label);
    const bool number = parameter.kind == Kind::number || parameter.kind == Kind::integer;
    ParameterEditor editor;
    if (parameter.kind == Kind::flag)
        editor = flagEditor(edited);
    else if (!parameter.choices.empty())
        editor = choiceEditor(parameter, edited);
    else if (number && hasValue)
        editor = numberEditor(parameter, name, edited);
    else if (parameter.kind == Kind::pair && hasValue)
        editor = pairEditor(parameter, name, edited);
    else
        editor = textEditor(edited);

    QWidget* main = editor.widget->findChild<QDoubleSpinBox*>();
    if (main == nullptr) main = editor.widget;
    main->setObjectName(parameter.key);
    if (main->accessibleName().isEmpty()) main->setAccessibleName(name);
    editor.widget->setToolTip(toolTipOf(parameter));
    return editor;
}

} // namespace drover
