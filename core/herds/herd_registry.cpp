#include "core/herds/herd_registry.h"

#include "core/herds/pasture.h"
#include "core/herds/vicsek.h"

namespace drover {

std::vector<HerdModelEntry>& herdModels() {
    static std::vector<HerdModelEntry> models{
        pastureModel(), boidsModel(),   arcadeModel(), followerModel(), vicsekModel(),  strombomModel(),
        jadhavModel(),  ginelliModel(), couzinModel(), networkModel(),  learnedModel(), grazerModel(),
    };
    return models;
}

} // namespace drover
