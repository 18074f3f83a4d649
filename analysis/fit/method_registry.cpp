#include "analysis/fit/fit_method.h"
namespace drover {

const std::vector<FitMethod>& fitMethods() {
    static const std::vector<FitMethod> methods{learnMethod(), flockMethod(), calibrateMethod()};
    return methods;
}

} // namespace drover
