#pragma once

#include "core/base/range.h"
#include "core/base/unit.h"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace drover {

using Pair = std::array<double, 2>;
/// Shapes as a file holds them. A settings struct holds them as types: see RowShape.
using Rows = std::vector<std::vector<double>>;
using Value = std::variant<bool, std::int64_t, double, std::string, Pair, Rows>;
/// In the order of Value's alternatives.
enum class Kind : std::uint8_t { flag, integer, number, text, pair, rows };

/// Checked values by full key, such as "herd.count". A key that is absent has its default.
using Settings = std::map<std::string, Value, std::less<>>;

enum class Shown : std::uint8_t {
    always, ///< has a control in the window
    folded, ///< has a control under "More"
    never,  ///< is drawn in the view, or written by Drover
};

/// What a parameter is to the code that treats a whole class of them alike.
enum class Meaning : std::uint8_t {
    plain,
    modelScale, ///< stretches a whole model, so a calibration may fit it for any
    timeStep,   ///< is never fitted
    unitName,   ///< goes with the values that are in that unit
    cellSize,   ///< of a map, which suits only one recording
    weightUnit, ///< one of some weights of which only the ratios matter, so the others are fitted against it
    dogSpeed,   ///< stands in for a dog's top speed where that is not given
    startPlace, ///< where and which way the herd starts, which belongs to a field and not to the animals
    solidBody,  ///< matters to a run only if the animals are solid
};

/// One setting, declared once. The form, the checks, the file key, --set and `drover list` follow from it.
struct Parameter {
    std::string key;
    std::string label; ///< by default, the key in words
    Unit unit;
    Range range;
    std::vector<std::string> choices;      ///< for an enum, in the order of its values
    std::vector<std::string> choiceLabels; ///< what the window calls them, where their names would not do
    Shown shown = Shown::always;
    bool restarts = false; ///< a running simulation cannot take a change to it
    Meaning meaning = Meaning::plain;
    std::optional<Range> search; ///< where a calibration or an optimisation looks for it, if by default it does
    std::string unset;           ///< what having no value means, in a word or two, such as "no limit"
    std::string help;

    Kind kind = Kind::number;      ///< filled in by Schema
    bool ordered = false;          ///< filled in by Schema: a pair that is a range
    std::optional<Value> fallback; ///< filled in by Schema; none for an optional setting
    /// Filled in by Schema. Throws UsageError if the rows are not the shapes that the setting holds.
    void (*checkShapes)(std::string_view key, const Rows&) = nullptr;
};

using Catalog = std::vector<Parameter>;

/// An unchecked value from a file or the command line.
struct Assignment {
    std::string key;
    Value value;
    std::string place; ///< "herd.toml, line 4", which makes a fault bad data; empty makes it a wrong call
};

const Parameter* findParameter(const Catalog& catalog, std::string_view key);

/// `plain` if the catalog lacks the key.
Meaning meaningOf(const Catalog& catalog, std::string_view key);

/// The label of a key, as in "Speed of the dogs" if another control shares that label. The key in words if the catalog
/// lacks it.
std::string labelOf(const Catalog& catalog, std::string_view key);

/// `value` as the parameter's own kind; text is parsed. Throws UsageError if it does not fit or is out of range.
Value checked(const Parameter& parameter, const Value& value);

/// Checks and stores one value. An unknown key gets the nearest known one as a suggestion.
void assign(Settings& settings, const Catalog& catalog, const Assignment& assignment);

/// `settings` with the default of every parameter that it lacks.
Settings withDefaults(Settings settings, const Catalog& catalog);

/// "1 to 100", "walls, open, periodic" and the like; empty if anything goes.
std::string allowedValues(const Parameter& parameter);

} // namespace drover
