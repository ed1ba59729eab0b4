#include "engine/kind.h"
#include "kinds/gibbs/gibbs_kind.h"
#include "kinds/gibbs/targets/target_type.h"
#include "kinds/topics/topic_kind.h"
#include "system/listed.h"

// The one list of the kinds of experiment, and of the targets that they bring to the Gibbs
// samplers.
namespace tempera {

std::span<const Kind> kinds() {
    static const std::array kKinds{
        TEMPERA_LISTED(Kind, rbmTrainingKind), TEMPERA_LISTED(Kind, rbmSamplingKind),
        TEMPERA_LISTED(Kind, gibbsKind),       TEMPERA_LISTED(Kind, topicKind),
        TEMPERA_LISTED(Kind, importedKind),    TEMPERA_LISTED(Kind, peaksKind),
        TEMPERA_LISTED(Kind, planeKind),       TEMPERA_LISTED(Kind, markovKind),
    };
    return kKinds;
}

std::span<const TargetType> targetTypes() {
    static const std::vector<TargetType> kTypes = [] {
        std::vector types{
            TEMPERA_LISTED(TargetType, exponentialTarget),
            TEMPERA_LISTED(TargetType, nearSingularTarget),
            TEMPERA_LISTED(TargetType, correlatedTarget),
            TEMPERA_LISTED(TargetType, ownMatrixTarget),
            TEMPERA_LISTED(TargetType, gpTarget),
            TEMPERA_LISTED(TargetType, twoBitsTarget),
            TEMPERA_LISTED(TargetType, isingTarget),
            TEMPERA_LISTED(TargetType, rbmTarget),
        };
        std::ranges::move(topicTargets(), std::back_inserter(types));
        return types;
    }();
    return kTypes;
}

}  // namespace tempera
