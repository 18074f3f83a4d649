#include "analysis/video/detectors/kernels.h"

#include "core/base/error.h"
#include "core/base/text_file.h"
#include "core/base/toml_file.h"

#include <cereal/external/base64.hpp>
#include <opencv2/dnn.hpp>

#include <optional>

namespace drover {
namespace {

constexpr std::uintmax_t largestNetworkFile = 200U << 20U;
constexpr int outputsOfATrainedNetwork = 7;
constexpr float oddsOfAnUntaughtDog = -4;

/// `weights` lie output after output, then input after input. Empty if they are not of this layer's shape.
std::vector<float> kernelOf(const Convolution& layer, int outputs, const cv::Mat& weights, const cv::Mat& biases) {
    const int places = layer.side * layer.side;
    if (weights.type() != CV_32F || biases.type() != CV_32F || std::cmp_not_equal(biases.total(), outputs) ||
        std::cmp_not_equal(weights.total(), outputs * layer.inputs * places))
        return {};
    std::vector<float> kernel(static_cast<std::size_t>(layer.weightCount() + layer.outputs));
    const auto* weight = weights.ptr<float>();
    for (int output = 0; output < outputs; ++output)
        for (int input = 0; input < layer.inputs; ++input)
            for (int place = 0; place < places; ++place)
                kernel[(place * layer.inputs + input) * layer.outputs + output] = *weight++;
    std::copy_n(biases.ptr<float>(), outputs, kernel.begin() + layer.weightCount());
    return kernel;
}

std::optional<Kernels> kernelsInOnnx(const std::string& bytes) {
    Kernels kernels;
    std::size_t count = 0;
    try {
        const cv::dnn::Net net = cv::dnn::readNetFromONNX(bytes.data(), bytes.size());
        for (const std::string& name : net.getLayerNames()) {
            const cv::Ptr<cv::dnn::Layer> layer = net.getLayer(net.getLayerId(name));
            if (layer->type != "Convolution") continue;
            if (count == kernels.size() || layer->blobs.size() != 2) return std::nullopt;
            const int outputs = count + 1 < kernels.size() ? convolutions[count].outputs : outputsOfATrainedNetwork;
            kernels[count] = kernelOf(convolutions[count], outputs, layer->blobs[0], layer->blobs[1]);
            ++count;
        }
    } catch (const cv::Exception&) {
        return std::nullopt;
    }
    if (std::ranges::any_of(kernels, &std::vector<float>::empty)) return std::nullopt;
    kernels.back()[convolutions.back().weightCount() + cell::dogOdds] = oddsOfAnUntaughtDog;
    return kernels;
}

std::optional<Kernels> kernelsAsTaught(const std::string& text) {
    if (text.empty()) return builtInKernels();
    const std::string bytes = cereal::base64::decode(text);
    std::vector<cv::float16_t> changes(bytes.size() / 2);
    std::copy_n(bytes.data(), 2 * changes.size(), reinterpret_cast<char*>(changes.data()));
    Kernels kernels = builtInKernels();
    auto change = changes.begin();
    for (std::size_t layer = 0; layer < kernels.size(); ++layer) {
        for (float& weight : std::span(kernels[layer]).subspan(firstTaughtIn(layer))) {
            if (change == changes.end() || !std::isfinite(float{*change})) return std::nullopt;
            weight += *change++;
        }
    }
    return change == changes.end() ? std::optional(kernels) : std::nullopt;
}

std::optional<Kernels> kernelsInFile(const std::string& file) {
    // Every ONNX file begins with the tag of its version.
    if (const std::string bytes = readBytes(file, largestNetworkFile); bytes.starts_with('\x08'))
        return kernelsInOnnx(bytes);
    const std::vector<Assignment> values = readToml(file);
    const auto* text = values.size() == 1 ? std::get_if<std::string>(&values[0].value) : nullptr;
    return text != nullptr && values[0].key == "taught" ? kernelsAsTaught(*text) : std::nullopt;
}

} // namespace

const Kernels& builtInKernels() {
    static const Kernels kernels = kernelsInOnnx(builtInNetwork()).value();
    return kernels;
}

Kernels kernelsFor(const DetectorSettings& settings) {
    if (!settings.model.empty()) {
        if (const std::optional<Kernels> kernels = kernelsInFile(settings.model)) return *kernels;
        throw Error(settings.model + ": video.model must be a file that `drover teach` or resources/detector/train.py "
                                     "wrote. This is another kind of file, or it is damaged.");
    }
    if (const std::optional<Kernels> kernels = kernelsAsTaught(settings.taught)) return *kernels;
    throw Error("video.taught is damaged. Teach the detector again, or clear that setting.");
}

std::string taughtText(const Kernels& taught) {
    std::vector<cv::float16_t> changes;
    for (std::size_t layer = 0; layer < taught.size(); ++layer)
        for (std::size_t w = firstTaughtIn(layer); w < taught[layer].size(); ++w)
            changes.emplace_back(taught[layer][w] - builtInKernels()[layer][w]);
    return cereal::base64::encode(reinterpret_cast<const std::uint8_t*>(changes.data()), 2 * changes.size());
}

} // namespace drover
