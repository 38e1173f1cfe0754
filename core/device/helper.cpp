#include "core/device/helper.h"

namespace lanescope {

Failure failureInFlight() {
    try {
        throw;
    } catch (const Cancelled&) {
        return {Failure::Kind::Withdrawn};
    } catch (const BuildError& error) {
        return {Failure::Kind::BadSource, error.what(), error.diagnostics()};
    } catch (const InputError& error) {
        return {Failure::Kind::BadInput, error.what()};
    } catch (const HelperLost& loss) {
        return {loss.mayBeOptimizer() ? Failure::Kind::LostOptimizing : Failure::Kind::Lost, loss.what()};
    } catch (const DriverError& error) {
        return {Failure::Kind::BrokenDriver, error.what()};
    } catch (const std::bad_alloc&) {
        return {Failure::Kind::BrokenDriver, "There is not enough memory for this run."};
    } catch (const std::exception& error) {
        return {Failure::Kind::Device, error.what()};
    }
}

void rethrowFailure(const Failure& failure) {
    switch (failure.kind) {
    case Failure::Kind::BadInput:
        throw InputError(failure.message);
    case Failure::Kind::BadSource:
        throw BuildError(failure.message, failure.diagnostics);
    case Failure::Kind::Withdrawn:
        throw Cancelled();
    case Failure::Kind::Lost:
    case Failure::Kind::LostOptimizing:
        throw HelperLost(failure.message, failure.kind == Failure::Kind::LostOptimizing);
    case Failure::Kind::Device:
    case Failure::Kind::BrokenDriver:
        break;
    }
    throw DeviceError(failure.message);
}

} // namespace lanescope
