#include "ui/figures/ticks.h"

#include "core/base/statistics.h"
#include "core/base/text.h"

#include <QLocale>

namespace drover {
namespace {

constexpr int mostDecimals = 6;
constexpr double mostSteps = 7;

bool fits(const std::vector<Tick>& ticks, const Range& range, bool logarithmic, double length,
          const std::function<double(const QString&)>& roomFor) {
    return std::ranges::adjacent_find(ticks, [&](const Tick& one, const Tick& next) {
               const double gap = shareOf(next.at, range, logarithmic) - shareOf(one.at, range, logarithmic);
               return length * gap < (roomFor(one.text) + roomFor(next.text)) / 2;
           }) == ticks.end();
}

std::vector<Tick> multiplesOf(double step, const Range& range) {
    std::vector<double> values;
    const double first = std::ceil(range.low / step - 1e-9);
    for (int i = 0; i <= mostSteps && first + i <= range.high / step + 1e-9; ++i) values.push_back((first + i) * step);
    return ticksAt(values);
}

std::vector<Tick> decadesOf(const Range& range, std::initializer_list<double> factors, int stride) {
    std::vector<Tick> ticks;
    const int first = stride * static_cast<int>(std::floor(std::log10(range.low) / stride));
    for (int power = first; power <= std::log10(range.high); power += stride)
        for (const double factor : factors)
            if (const double value = factor * std::pow(10.0, power); range.contains(value))
                ticks.push_back({value, QString::fromStdString(rounded(value))});
    return ticks;
}

} // namespace

double shareOf(double value, const Range& range, bool logarithmic) {
    return logarithmic ? std::log(value / range.low) / std::log(range.high / range.low)
                       : (value - range.low) / range.size();
}

std::vector<Tick> ticksAt(std::span<const double> values) {
    double largest = 0;
    for (const double value : values) largest = std::max(largest, std::abs(value));
    const int exponent =
        largest >= 1e8 || (largest > 0 && largest < 1e-3) ? static_cast<int>(std::floor(std::log10(largest))) : 0;
    const auto isWholeAt = [&](int decimals) {
        return std::ranges::all_of(values, [&](double value) {
            return std::abs(std::remainder(value * std::pow(10.0, decimals - exponent), 1.0)) < 1e-6 &&
                   (value == 0 || std::abs(value) * std::pow(10.0, decimals - exponent) > 0.5);
        });
    };
    int decimals = 0;
    while (decimals < mostDecimals && !isWholeAt(decimals)) ++decimals;
    const QLocale locale = largest >= 1e4 ? QLocale(QLocale::English) : QLocale::c(); // the first has commas
    std::vector<Tick> ticks;
    for (const double value : values) {
        QString text = locale.toString(value / std::pow(10.0, exponent) + 0.0, 'f', decimals);
        if (exponent != 0) text += QString("e%1").arg(exponent);
        ticks.push_back({value, text.replace('-', QChar(0x2212))});
    }
    return ticks;
}

std::vector<Tick> roundTicks(const Range& range, bool logarithmic, double length,
                             const std::function<double(const QString&)>& roomFor, bool wholeNumbers) {
    if (!(range.size() > 0) || !std::isfinite(range.size())) return {};
    const auto suit = [&](const std::vector<Tick>& ticks) { return fits(ticks, range, logarithmic, length, roomFor); };
    if (logarithmic && range.high > 6 * range.low) {
        std::vector<Tick> ticks = decadesOf(range, {1, 2, 5}, 1);
        for (int stride = 1; !suit(ticks); ++stride) ticks = decadesOf(range, {1}, stride);
        return ticks;
    }
    double step = std::max(wholeNumbers && range.size() > 1 ? 1.0 : 0.0, roundNumberAbove(range.size() / mostSteps));
    while (!suit(multiplesOf(step, range))) step = roundNumberAbove(1.1 * step);
    return multiplesOf(step, range);
}

} // namespace drover
