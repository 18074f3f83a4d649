#pragma once

#include "analysis/study/stage.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include <sstream>

namespace drover {

// Results as bytes, for the cache. A plain struct needs no code of its own, so a new member cannot be forgotten.

namespace detail {

template <class Struct>
struct AnyMemberOf {
    template <class Member>
        requires(!std::is_same_v<Member, Struct>)
    operator Member&() const&&;
};

template <class Struct, class... Members>
constexpr std::size_t memberCount() {
    if constexpr (requires { Struct{Members()..., AnyMemberOf<Struct>()}; })
        return memberCount<Struct, Members..., AnyMemberOf<Struct>>();
    else
        return sizeof...(Members);
}

template <class Struct>
concept PlainStruct = std::is_aggregate_v<Struct> && !requires { sizeof(std::tuple_size<Struct>); };

} // namespace detail

// clang-format off
template <class Archive, detail::PlainStruct Struct>
void serialize(Archive& archive, Struct& value) {
    constexpr std::size_t count = detail::memberCount<Struct>();
    static_assert(count >= 1 && count <= 18);
    if constexpr (count == 1) { auto& [a] = value; archive(a); }
    else if constexpr (count == 2) { auto& [a, b] = value; archive(a, b); }
    else if constexpr (count == 3) { auto& [a, b, c] = value; archive(a, b, c); }
    else if constexpr (count == 4) { auto& [a, b, c, d] = value; archive(a, b, c, d); }
    else if constexpr (count == 5) { auto& [a, b, c, d, e] = value; archive(a, b, c, d, e); }
    else if constexpr (count == 6) { auto& [a, b, c, d, e, f] = value; archive(a, b, c, d, e, f); }
    else if constexpr (count == 7) { auto& [a, b, c, d, e, f, g] = value; archive(a, b, c, d, e, f, g); }
    else if constexpr (count == 8) { auto& [a, b, c, d, e, f, g, h] = value; archive(a, b, c, d, e, f, g, h); }
    else if constexpr (count == 9) { auto& [a, b, c, d, e, f, g, h, i] = value; archive(a, b, c, d, e, f, g, h, i); }
    else if constexpr (count == 10) { auto& [a, b, c, d, e, f, g, h, i, j] = value; archive(a, b, c, d, e, f, g, h, i, j); }
    else if constexpr (count == 11) { auto& [a, b, c, d, e, f, g, h, i, j, k] = value; archive(a, b, c, d, e, f, g, h, i, j, k); }
    else if constexpr (count == 12) {
        auto& [a, b, c, d, e, f, g, h, i, j, k, l] = value; archive(a, b, c, d, e, f, g, h, i, j, k, l); }
    else if constexpr (count == 13) {
        auto& [a, b, c, d, e, f, g, h, i, j, k, l, m] = value; archive(a, b, c, d, e, f, g, h, i, j, k, l, m); }
    else if constexpr (count == 14) {
        auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n] = value; archive(a, b, c, d, e, f, g, h, i, j, k, l, m, n); }
    else if constexpr (count == 15) {
        auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o] = value; archive(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o); }
    else if constexpr (count == 16) {
        auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p] = value; archive(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p); }
    else if constexpr (count == 17) {
        auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q] = value; archive(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q); }
    else if constexpr (count == 18) {
        auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r] = value; archive(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r); }
}
// clang-format on

template <class Archive>
void save(Archive& archive, const Scenario& scenario) {
    archive(scenario.name, scenario.fieldGiven, scenario.given());
}

template <class Archive>
void load(Archive& archive, Scenario& scenario) {
    Settings given;
    archive(scenario.name, scenario.fieldGiven, given);
    scenario.restore(std::move(given));
}

/// Left out, as its stage can get these again from its inputs.
template <class Archive>
void serialize(Archive& /*archive*/, AnalysedRecording& /*value*/) {}

template <class Archive, class Value>
void serialize(Archive& /*archive*/, Memo<Value>& /*memo*/) {}

template <class Result>
std::string encoded(const Result& result) {
    std::ostringstream bytes;
    {
        cereal::BinaryOutputArchive archive(bytes);
        archive(result);
    }
    return std::move(bytes).str();
}

template <class Result>
Result decoded(const std::string& bytes) {
    std::istringstream stream(bytes);
    cereal::BinaryInputArchive archive(stream);
    Result result;
    archive(result);
    return result;
}

/// The stage, with its whole result kept beside a study.
template <class Result>
StageOf<Result> cached(StageOf<Result> stage) {
    stage.encode = [](const AnyResult& result) { return encoded(*std::static_pointer_cast<const Result>(result)); };
    stage.decode = [](const std::string& bytes, const Work&) { return shared(decoded<Result>(bytes)); };
    return stage;
}

} // namespace drover

namespace cereal {

/// A path is no part of a result, which may be found again in another place.
template <class Archive>
void serialize(Archive& /*archive*/, std::filesystem::path& /*path*/) {}

} // namespace cereal
