#pragma once

#include "analysis/figures/map_figure.h"
#include "ui/field/camera.h"
#include "ui/field/field_items.h"
#include "ui/field/footage_layer.h"
#include "ui/field/shading.h"
#include "ui/field/sprites.h"

#include <QPainter>

namespace drover {

struct DrawOptions {
    ColourBy colourBy = ColourBy::nothing;
    bool trails = false;
    bool flightZones = false;
    bool steeringPoints = false;
    bool map = false;
    bool ids = false;
};

/// The way that the herd's centre or a dog took in a kept run.
struct KeptPath {
    std::vector<Vec2> points;
    Colour colour;
    int number = 0; ///< of the run, for the herd's path; 0 for a dog's
};

/// All that one picture of the field shows.
struct Picture {
    Backdrop backdrop;
    Scene scene;
    DrawOptions options;
    std::vector<double> shading; ///< for each sheep; empty for plain wool
    double shadingTop = 1;
    std::shared_ptr<const MapOverlay> map;
    std::vector<Shape> sketch;
    FootageLayer footage;
    std::vector<std::string> selected; ///< ids
    std::shared_ptr<const std::vector<KeptPath>> keptPaths;
};

/// Draws the ground, the animals and the labels. It keeps only a cache of sprites.
class ScenePainter {
public:
    void paint(QPainter& painter, const Picture& picture, const Camera& camera, bool dark);

private:
    void drawAnimals(QPainter& painter, const Picture& picture, const Camera& camera, double body, bool asDots);

    SheepSprites sprites_;
};

} // namespace drover
