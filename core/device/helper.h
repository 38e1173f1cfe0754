#pragma once

#include "core/device/messages.h"

namespace lanescope {

/// A helper program crashed, was killed, or hung.
class HelperLost : public DeviceError {
public:
    HelperLost(const std::string& message, bool mayBeOptimizer)
        : DeviceError(message), m_mayBeOptimizer(mayBeOptimizer) {}

    /// It crashed or hung over an optimised build, so an unoptimised one is worth a try.
    [[nodiscard]] bool mayBeOptimizer() const { return m_mayBeOptimizer; }

private:
    bool m_mayBeOptimizer;
};

/// The driver failed in a way that may have left it unusable, so the parent starts a fresh one.
class DriverError : public DeviceError {
public:
    using DeviceError::DeviceError;
};

/// Asks a helper program for things, one at a time, on this computer or another.
class Helper {
public:
    virtual ~Helper() = default;

    /// Throws what the helper threw, HelperLost or Cancelled.
    template <class Question>
    typename Question::Answer ask(Question question, const Supervision& supervision) {
        return std::get<typename Question::Answer>(exchange(Request(std::move(question)), supervision));
    }

    /// The same, for a request of any kind.
    virtual Reply exchange(const Request& request, const Supervision& supervision) = 0;
    /// The next request gets a new process.
    virtual void kill() = 0;
};

/// The exception that is being handled, as a message.
Failure failureInFlight();
[[noreturn]] void rethrowFailure(const Failure& failure);

} // namespace lanescope
