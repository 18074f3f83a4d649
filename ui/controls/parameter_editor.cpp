#include "ui/controls/parameter_editor.h"

#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/base/toml_file.h"
#include "ui/controls/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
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

QWidget* pairedControls(std::initializer_list<QWidget*> controls, QWidget* main) {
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
    QWidget* row = pairedControls({slider, box}, box);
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
    return {pairedControls({boxes[0], boxes[1]}, boxes[0]), [=](const std::optional<Value>& value) {
                for (std::size_t i = 0; value && i < boxes.size(); ++i) {
                    const QSignalBlocker quiet(boxes[i]);
                    boxes[i]->setValue(std::get<Pair>(*value)[i]);
                }
            }};
}

QString automaticWords(const std::string& value) {
    return QObject::tr("auto: %1").arg(QString::fromStdString(value));
}

ParameterEditor choiceEditor(const Parameter& parameter, const Edited& edited) {
    auto* list = new Unwheeled<QComboBox>;
    const std::vector<std::string>& labels =
        parameter.choiceLabels.empty() ? parameter.choices : parameter.choiceLabels;
    for (std::size_t i = 0; i < labels.size(); ++i)
        list->addItem(QString::fromStdString(labels[i]), QString::fromStdString(parameter.choices.at(i)));
    QObject::connect(list, &QComboBox::activated, list,
                     [edited, list](int index) { edited(list->itemData(index).toString().toStdString()); });
    return {list,
            [list](const std::optional<Value>& value) {
                if (value) list->setCurrentIndex(list->findData(QString::fromStdString(std::get<std::string>(*value))));
            },
            [list, usual = list->itemText(0)](const std::string& value) {
                list->setItemText(0, value.empty() || list->currentIndex() > 0 ? usual : automaticWords(value));
            }};
}

ParameterEditor flagEditor(const QString& name, const Edited& edited) {
    auto* box = new QCheckBox(QString(name).replace('&', "&&"));
    QObject::connect(box, &QCheckBox::clicked, box, [edited](bool on) { edited(on); });
    return {box, [box](const std::optional<Value>& value) { box->setChecked(value && std::get<bool>(*value)); }};
}

ParameterEditor textEditor(const Parameter& parameter, const Edited& edited) {
    auto* line = new QLineEdit;
    const QString unset = parameter.unset.empty() ? QObject::tr("none") : QString::fromStdString(parameter.unset);
    line->setPlaceholderText(unset);
    line->setMinimumWidth(line->fontMetrics().horizontalAdvance("auto: 0.25, 100"));
    line->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QObject::connect(line, &QLineEdit::editingFinished, line, [=] {
        if (!line->isModified()) return;
        line->setModified(false);
        edited(line->text().trimmed().isEmpty() ? std::nullopt : std::optional<Value>(line->text().toStdString()));
    });
    return {line,
            [line](const std::optional<Value>& value) {
                if (line->isModified()) return; // the user is typing
                if (!value || *value == Value(Rows()))
                    line->setText({}); // clear() would count as typing
                else if (const auto* text = std::get_if<std::string>(&*value))
                    line->setText(QString::fromStdString(*text));
                else if (const auto* number = std::get_if<double>(&*value))
                    line->setText(QString::number(*number));
                else
                    line->setText(QString::fromStdString(toToml(*value)));
            },
            [line, unset](const std::string& value) {
                line->setPlaceholderText(value.empty() ? unset : automaticWords(value));
            }};
}

} // namespace

QFormLayout* addForm(QWidget& holder) {
    auto* form = new QFormLayout(&holder);
    form->setContentsMargins({});
    form->setVerticalSpacing(3);
    form->setHorizontalSpacing(6);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form->setRowWrapPolicy(QFormLayout::WrapLongRows);
    return form;
}

void addRow(QFormLayout& form, const Parameter& parameter, const ParameterEditor& editor) {
    if (parameter.kind == Kind::flag) {
        form.addRow(editor.widget);
        return;
    }
    const bool unitInLabel = qobject_cast<QLineEdit*>(editor.widget) != nullptr;
    // An ampersand would mark a shortcut.
    QLabel* label = makeLabel(
        QString::fromStdString(withUnit(parameter.label, unitInLabel ? parameter.unit.symbol : "")).replace('&', "&&"));
    label->setToolTip(editor.widget->toolTip());
    label->setBuddy(editor.widget);
    const QFontMetrics metrics = label->fontMetrics();
    if (label->sizeHint().width() <= metrics.horizontalAdvance("Density neighbours m")) {
        label->setMinimumWidth(std::max(label->sizeHint().width(), metrics.horizontalAdvance("Personal space")));
        form.addRow(label, editor.widget);
    } else {
        label->setWordWrap(true);
        form.addRow(label);
        form.addRow(editor.widget);
    }
}

QString toolTipOf(const Parameter& parameter) {
    const std::string range = parameter.choices.empty() ? allowedValues(parameter) : "";
    return QString("<p>%1</p><p><code>%2</code> %3</p>")
        .arg(QString::fromStdString(parameter.help).toHtmlEscaped(), QString::fromStdString(parameter.key),
             QString::fromStdString(range.empty() ? "" : "Allowed: " + range + " " + parameter.unit.symbol)
                 .toHtmlEscaped());
}

ParameterEditor makeEditor(const Parameter& parameter, bool hasValue, const Edited& edited) {
    const QString name = QString::fromStdString(parameter.label);
    const bool number = parameter.kind == Kind::number || parameter.kind == Kind::integer;
    ParameterEditor editor;
    if (parameter.kind == Kind::flag)
        editor = flagEditor(name, edited);
    else if (!parameter.choices.empty())
        editor = choiceEditor(parameter, edited);
    else if (number && hasValue)
        editor = numberEditor(parameter, name, edited);
    else if (parameter.kind == Kind::pair && hasValue)
        editor = pairEditor(parameter, name, edited);
    else
        editor = textEditor(parameter, edited);

    QWidget* main = editor.widget->findChild<QDoubleSpinBox*>();
    if (main == nullptr) main = editor.widget;
    main->setObjectName(parameter.key);
    if (main->accessibleName().isEmpty()) main->setAccessibleName(name);
    editor.widget->setToolTip(toolTipOf(parameter));
    return editor;
}

} // namespace drover
