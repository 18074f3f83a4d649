#include "core/dogs/strategy_registry.h"

namespace drover {
namespace {

class Replay : public Strategy {
public:
    explicit Replay(const std::vector<DogPath>& paths) : paths_(paths) {}

    void steer(const DogView& view, std::span<Dog> next) const override {
        for (std::size_t d = 0; d < next.size(); ++d) {
            Dog& dog = next[d];
            dog.target = d < paths_.size() ? paths_[d].at(view.time() + view.dt) : dog.position;
            dog.velocity = view.field.offset(dog.position, dog.target) / view.dt;
        }
    }

private:
    std::span<const DogPath> paths_;
};

} // namespace

/// Each dog follows a recorded dog's path, whatever the herd does. A dog without a path stands still.
StrategyEntry replayStrategy() {
    return {.name = "replay",
            .summary = "Follow the dogs of a recording (--like); without one, stand still.",
            .make = [](const StrategyInput& input) -> std::unique_ptr<Strategy> {
                return std::make_unique<Replay>(input.recordedDogs);
            },
            .followsRecording = true};
}

} // namespace drover
