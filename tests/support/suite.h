#pragma once

#include "core/base/error.h"

#include <QTest>
#include <cmath>
#include <functional>
#include <memory>
#include <source_location>

namespace drover::test {

enum class Needs : std::uint8_t { nothing, realData };

bool addSuite(std::function<std::unique_ptr<QObject>()> make, Needs needs, const std::source_location& where) noexcept;

/// Makes a Qt Test class part of its program, under the name of its file.
template <class Suite>
bool enrol(Needs needs = Needs::nothing, const std::source_location& where = std::source_location::current()) noexcept {
    return addSuite([] { return std::make_unique<Suite>(); }, needs, where);
}

/// `PROGRAM NAME_test [Qt Test's arguments]` runs one suite, and `PROGRAM` all. Returns 77 if the one was skipped.
int runSuites(int argc, char** argv);

/// The message of the `Thrown` that `action` throws; empty if it throws none.
template <class Thrown = Error>
QString messageOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Thrown& error) {
        return QString::fromUtf8(error.what());
    }
    return {};
}

/// If DROVER_MARGINS names a file, also adds the value and its bounds to it, and lets a failed test go on.
bool verifyWithin(double value, double low, double high, const char* text, const char* file, int line);
bool verifyContains(const QString& text, const QString& part, const char* file, int line);

inline QString asText(const QString& text) {
    return text;
}
inline QString asText(const std::string& text) {
    return QString::fromStdString(text);
}
inline QString asText(const char* text) {
    return QString::fromUtf8(text);
}

} // namespace drover::test

// Like Qt Test's own, these leave the test function when they fail. NaN always fails.
#define VERIFY_WITHIN(value, low, high)                                                                                \
    if (!drover::test::verifyWithin(static_cast<double>(value), (low), (high), #value, __FILE__, __LINE__)) return
#define VERIFY_AT_LEAST(value, low) VERIFY_WITHIN(value, low, HUGE_VAL)
#define VERIFY_AT_MOST(value, high) VERIFY_WITHIN(value, -HUGE_VAL, high)
#define VERIFY_NEAR(value, expected, tolerance) VERIFY_WITHIN(value, (expected) - (tolerance), (expected) + (tolerance))
#define VERIFY_RELATIVE(value, expected, share) VERIFY_NEAR(value, expected, (share) * std::abs(expected))
#define VERIFY_CONTAINS(text, part)                                                                                    \
    if (!drover::test::verifyContains(drover::test::asText(text), drover::test::asText(part), __FILE__, __LINE__))     \
    return
