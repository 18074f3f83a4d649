#include "analysis/fit/calibrate_method.h"
#include "analysis/fit/flock_method.h"
#include "analysis/fit/learn_method.h"

namespace drover {

const std::vector<FitMethod>& fitMethods() {
    static const std::vector<FitMethod> methods{learnMethod(), flockMethod(), calibrateMethod()};
    return methods;
}

} // namespace drover
