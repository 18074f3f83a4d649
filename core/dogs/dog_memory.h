#pragma once

#include <any>
#include <map>
#include <typeindex>

namespace drover {

/// All that the dogs carry from one step to the next. It outlives a change of settings, which makes a new Strategy.
class DogMemory {
public:
    /// The one value of this type, which starts as its default.
    template <class Kept>
    Kept& of() {
        std::any& kept = kept_[typeid(Kept)];
        return kept.has_value() ? std::any_cast<Kept&>(kept) : kept.emplace<Kept>();
    }

private:
    std::map<std::type_index, std::any> kept_;
};

} // namespace drover
