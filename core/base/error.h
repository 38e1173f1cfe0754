#pragma once

#include <stdexcept>

namespace lanescope {

/// A failure whose message is a sentence for the user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Bad usage, input or source: the user can fix it.
class InputError : public Error {
public:
    using Error::Error;
};

/// The device failed, timed out, or lacks what the kernel needs.
class DeviceError : public Error {
public:
    using Error::Error;
};

/// The request was withdrawn through its stop token.
class Cancelled : public Error {
public:
    Cancelled() : Error("Cancelled.") {}
};

} // namespace lanescope
