#pragma once

#include "analysis/figures/map_figure.h"
#include "ui/document/document.h"
#include "ui/field/scene.h"
#include "ui/figures/in_background.h"

namespace drover {

/// What the views lay on their ground: the study's picture, its fences and the map. They are made in the background.
class GroundLayers : public QObject {
    Q_OBJECT

public:
    explicit GroundLayers(const Document& document) : document_(document) {}

    /// Starts the work for whatever has changed.
    void update(const Backdrop& live, bool wantsMaps);
    /// Gives the backdrop of the live run, or else of the recording or the run like it, its picture and its fences.
    void furnish(Backdrop& backdrop, bool isLive) const;
    /// Null until it is ready.
    std::shared_ptr<const MapOverlay> mapOf(bool simulated) const { return maps_.made[simulated ? 0 : 1]; }

Q_SIGNALS:
    void changed();
    void fencesChanged();

private:
    template <class Key, class Made>
    struct Kept {
        Key key;
        Made made;
        InBackground making;
    };

    template <class Key, class Made, class Make>
    void keep(Kept<Key, Made>& kept, const Key& key, const Make& make);

    const Document& document_;
    Kept<std::string, std::shared_ptr<const Raster>> underLive_;
    Kept<std::pair<std::string, std::shared_ptr<const Recording>>, std::shared_ptr<const Raster>> underRecording_;
    Kept<std::array<AnalysedRecording, 2>, std::array<std::shared_ptr<const MapOverlay>, 2>> maps_;
    std::optional<Field> fences_; ///< in the recording's coordinates
};

} // namespace drover
