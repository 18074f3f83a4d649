#pragma once

#include "core/dogs/outlook.h"

namespace drover {

/// Where a dog should stand to move each clump, and each dog's way there.
class Posts {
public:
    /// `outlook` must outlive this.
    explicit Posts(const Outlook& outlook);

    /// From a clump's centre, the first place behind it that is `room` from all of its group. It is `aside` radians
    /// round from straight behind.
    Vec2 behind(std::size_t clump, double aside, double room) const;
    /// The start of a dog's way round a fence to a clump's post; none if the way was clear when the plan began.
    const Leg& detour(std::size_t dog, std::size_t clump) const { return detours_[clump * o_.view.dogs.size() + dog]; }
    /// The length of a dog's way to the post of a clump, when the dog has come to `at` and the clump to `centre`.
    double wayTo(std::size_t dog, Vec2 at, std::size_t clump, Vec2 centre) const;

private:
    const Outlook& o_;
    std::vector<Vec2> rearward_;
    std::vector<Vec2> posts_;
    std::vector<Leg> detours_;
};

} // namespace drover
