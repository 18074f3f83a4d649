#pragma once

#include "core/base/parameter.h"
#include "core/base/vec2.h"

#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace drover {

/// How a shape is written as a row of numbers. A specialisation has `wanted`, which says so in words, `fits`, `read`
/// for a row that fits, and `write`.
///
/// A setting that is a std::vector of shapes has one in each row. A setting that is one shape takes its rows end to
/// end, and with none it is the default shape, which writes no numbers; it may give `numbersInARow`.
template <class Shape>
struct RowShape {};

template <>
struct RowShape<Vec2> {
    static constexpr std::string_view wanted = "two numbers, [x, y]";
    static bool fits(std::span<const double> row) { return row.size() == 2; }
    static Vec2 read(std::span<const double> row) { return {row[0], row[1]}; }
    static std::vector<double> write(Vec2 point) { return {point.x, point.y}; }
};

template <class Member>
concept OneShape = requires { RowShape<Member>::wanted; };
template <class Member>
concept HoldsShapes = (OneShape<Member> && !std::is_same_v<Member, Vec2>) || OneShape<typename Member::value_type>;

std::vector<double> endToEnd(const Rows& rows);
/// Throws UsageError about one entry of the setting `key`, or about all of it.
[[noreturn]] void refuseShape(std::string_view key, std::optional<std::size_t> entry, std::span<const double> numbers,
                              std::string_view wanted);

template <HoldsShapes Member>
void checkRows(std::string_view key, const Rows& rows) {
    if constexpr (OneShape<Member>) {
        const std::vector<double> numbers = endToEnd(rows);
        if (!numbers.empty() && !RowShape<Member>::fits(numbers))
            refuseShape(key, {}, numbers, RowShape<Member>::wanted);
    } else {
        using Row = RowShape<typename Member::value_type>;
        for (std::size_t i = 0; i < rows.size(); ++i)
            if (!Row::fits(rows[i])) refuseShape(key, i, rows[i], Row::wanted);
    }
}

/// Of rows that have passed checkRows.
template <HoldsShapes Member>
Member fromRows(const Rows& rows) {
    Member member;
    if constexpr (OneShape<Member>) {
        if (const std::vector<double> numbers = endToEnd(rows); !numbers.empty())
            member = RowShape<Member>::read(numbers);
    } else {
        member.reserve(rows.size());
        for (const auto& row : rows) member.push_back(RowShape<typename Member::value_type>::read(row));
    }
    return member;
}

template <HoldsShapes Member>
Rows toRows(const Member& member) {
    Rows rows;
    if constexpr (OneShape<Member>) {
        const std::vector<double> numbers = RowShape<Member>::write(member);
        auto width = std::ssize(numbers);
        if constexpr (requires { RowShape<Member>::numbersInARow; }) width = RowShape<Member>::numbersInARow;
        for (auto at = numbers.begin(); at != numbers.end(); at += width) rows.emplace_back(at, at + width);
    } else {
        rows.reserve(member.size());
        for (const auto& shape : member) rows.push_back(RowShape<typename Member::value_type>::write(shape));
    }
    return rows;
}

} // namespace drover
