#include "core/herds/herd_registry.h"

#include "core/herds/pasture.h"

namespace drover {

const std::vector<HerdModelEntry>& herdModels() {
    static const std::vector<HerdModelEntry> models{
        pastureModel(),
    };
    return models;
}

} // namespace drover
