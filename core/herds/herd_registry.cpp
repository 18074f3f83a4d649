#include "core/herds/herd_registry.h"

#include "core/herds/arcade.h"
#include "core/herds/boids.h"
#include "core/herds/couzin.h"
#include "core/herds/follower.h"
#include "core/herds/ginelli.h"
#include "core/herds/grazer.h"
#include "core/herds/jadhav.h"
#include "core/herds/learned.h"
#include "core/herds/network_herd.h"
#include "core/herds/pasture.h"
#include "core/herds/strombom.h"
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
