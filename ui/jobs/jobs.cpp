#include "jobs/jobs.h"

#include "numeric/thread_pool.h"
#include "system/input_error.h"

namespace tempera {

Failure Failure::from(const std::exception_ptr& thrown) {
    try {
        std::rethrow_exception(thrown);
    } catch (const InputError& error) {
        return {QString::fromUtf8(error.what()), QString::fromStdString(error.key())};
    } catch (const std::bad_alloc&) {
        return {"out of memory; use a smaller model, or fewer chains or arms", {}};
    } catch (const std::exception& error) {
        return {QString::fromUtf8(error.what()), {}};
    }
}

void Background::run(std::function<Sequel()> work, std::function<void(const Failure&)> onFailure) {
    pool_.start([this, work = std::move(work), onFailure = std::move(onFailure)] {
        Sequel sequel;
        try {
            sequel = work();
        } catch (const Cancelled&) {
            return;
        } catch (...) {
            const Failure failure = Failure::from(std::current_exception());
            if (onFailure) sequel = [onFailure, failure] { onFailure(failure); };
        }
        if (sequel) QMetaObject::invokeMethod(this, std::move(sequel), Qt::QueuedConnection);
    });
}

}  // namespace tempera
