#pragma once

#include "ui/document/document.h"

namespace drover {

enum class WorkStep : std::uint8_t { data, law, model, herding };
inline constexpr std::array allSteps{WorkStep::data, WorkStep::law, WorkStep::model, WorkStep::herding};

struct StepState {
    enum class Mark : std::uint8_t { toDo, done, needsCare };

    Mark mark = Mark::toDo;
    QString words; ///< its result, or why there is none

    bool operator==(const StepState&) const = default;
};

QString titleOf(WorkStep step);
StepState stateOf(WorkStep step, Document& document);

} // namespace drover
