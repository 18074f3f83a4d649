#include "analysis/clean/edit_text.h"

#include "analysis/import/tables/text_table.h"
#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace drover {
namespace {

struct EditForm {
    std::string_view verb;
    std::string_view parts; ///< a letter stands for the id, the other id, the frame, the last one, x or y
    const char* words;      ///< of the id, the other id, the frame and the last one
};

/// In the order of the verbs.
constexpr std::array<EditForm, 10> editForms{{{"swap", "iof", "Swap {0} and {1} from frame {2}"},
                                              {"cut", "if", "Split {0} at frame {2}"},
                                              {"merge", "iof", "Merge {1} into {0} from frame {2}"},
                                              {"delete", "ifl", "Delete {0} in frames {2} to {3}"},
                                              {"move", "ifxy", "Move {0} in frame {2}"},
                                              {"add", "ifxy", "Add {0} in frame {2}"},
                                              {"apart", "io", "Keep {0} and {1} apart"},
                                              {"dog", "i", "Take {0} for a dog"},
                                              {"shepherd", "i", "Take {0} for a shepherd"},
                                              {"other", "i", "Take {0} for no part of the herd"}}};

bool isFrameNumber(double number) {
    return std::abs(number) <= 1e15 && number == std::floor(number);
}

/// "7", "7@120,310.5,88" or "7@?". Any other @ is a part of the id.
EditedAnimal animalIn(std::string_view word) {
    const std::size_t mark = word.rfind('@');
    if (mark == std::string_view::npos || mark == 0) return {std::string(word)};
    std::string id(word.substr(0, mark));
    if (word.substr(mark + 1) == "?") return {std::move(id), Pin()};
    std::vector<double> numbers;
    for (const std::string_view part : split(word.substr(mark + 1), ','))
        numbers.push_back(parseNumber(part).value_or(missing));
    if (numbers.size() != 3 || !isFrameNumber(numbers[0]) || !(length({numbers[1], numbers[2]}) <= 1e15))
        return {std::string(word)};
    return {std::move(id), Pin{static_cast<std::int64_t>(numbers[0]), {numbers[1], numbers[2]}}};
}

std::string wordOf(const EditedAnimal& animal) {
    if (!animal.pin) return animal.id;
    const auto& [frame, place] = *animal.pin;
    return animal.pin->isLost() ? animal.id + "@?"
                                : fmt::format("{}@{},{:.10g},{:.10g}", animal.id, frame, place.x, place.y);
}

std::optional<TrackEdit> editIn(const TextRows& words) {
    const auto* form = std::ranges::find(editForms, lowered(words.cell(0)), &EditForm::verb);
    if (form == editForms.end() || words.cells().size() > form->parts.size() + 3) return std::nullopt;
    TrackEdit edit{.verb = static_cast<TrackEdit::Verb>(form - editForms.begin())};
    std::size_t at = 1;
    for (const char part : form->parts) {
        const std::string_view word = words.cell(at++);
        const double number = parseNumber(word).value_or(missing);
        if (word.empty()) return std::nullopt;
        if (part == 'i' || part == 'o')
            (part == 'i' ? edit.one : edit.other) = animalIn(word);
        else if ((part == 'x' || part == 'y') && std::abs(number) <= 1e15)
            (part == 'x' ? edit.place.x : edit.place.y) = number;
        else if (isFrameNumber(number))
            (part == 'f' ? edit.frame : edit.last) = static_cast<std::int64_t>(number);
        else
            return std::nullopt;
    }
    edit.trial = words.cell(at);
    edit.clip = words.cell(at + 1);
    return edit;
}

} // namespace

std::string TrackEdit::text() const {
    const EditForm& form = editForms[static_cast<std::size_t>(verb)];
    const std::map<char, std::string> words{{'i', wordOf(one)},
                                            {'o', wordOf(other)},
                                            {'f', std::to_string(frame)},
                                            {'l', std::to_string(last)},
                                            {'x', fmt::format("{:.10g}", place.x)},
                                            {'y', fmt::format("{:.10g}", place.y)},
                                            {'t', trial},
                                            {'c', clip}};
    std::string all(form.verb);
    for (const char part : std::string(form.parts) + "tc") {
        const std::string& word = words.at(part);
        if (word.empty()) continue;
        const bool quoted = word.find_first_of(" \t;\"") != std::string::npos;
        all += quoted ? " \"" : " ";
        for (const char c : word) all.append(c == '"' ? 2 : 1, c);
        if (quoted) all += '"';
    }
    return all;
}

std::string TrackEdit::inWords() const {
    return fmt::format(fmt::runtime(editForms[static_cast<std::size_t>(verb)].words), one.id, other.id, frame, last) +
           (trial.empty() ? "" : ", in trial " + trial);
}

std::vector<TrackEdit> parseEdits(const std::string& text) {
    std::string lines = "sep= \n";
    bool quoted = false;
    for (const char c : text) {
        quoted = quoted != (c == '"');
        lines += c == ';' && !quoted ? '\n' : c;
    }
    if (quoted) throw UsageError("clean.edits has a quote that is never closed.");
    std::vector<TrackEdit> edits;
    for (TextRows rows(lines); rows.next();) {
        const std::optional<TrackEdit> edit = editIn(rows);
        if (!edit)
            throw UsageError(fmt::format(
                "Edit {} of clean.edits must be \"swap ID ID FRAME\" or \"cut ID FRAME\", \"merge ID ID FRAME\", "
                "\"delete ID FRAME FRAME\", \"move ID FRAME X Y\", \"add ID FRAME X Y\", \"apart ID ID\" or \"dog "
                "ID\", "
                "perhaps followed by a trial and a clip.",
                edits.size() + 1));
        edits.push_back(*edit);
    }
    return edits;
}

std::string editsText(std::span<const TrackEdit> edits) {
    std::vector<std::string> texts(edits.size());
    std::ranges::transform(edits, texts.begin(), &TrackEdit::text);
    return joined(texts, "; ");
}

} // namespace drover
