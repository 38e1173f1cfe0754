#pragma once

#include "core/experiment/plan/launch.h"

namespace lanescope::spec {

// `given` is what `args` binds: a buffer, perhaps its width and height, and perhaps a format. All of these throw
// InputError with its place.

/// What the words of a format say. Either part may be left out.
struct StatedFormat {
    std::optional<ChannelOrder> order;
    std::optional<ChannelTypeInfo> channelType;
};

/// What the kernel reads or writes an image as: Float, Int or UInt.
ScalarType colourTypeOf(const KernelParameter& image);

StatedFormat statedFormat(const std::vector<Text>& given, const Values& values);

/// What is not given follows from the buffer, and from how the kernel uses it. A buffer without a shape gets the
/// image's.
ImageArgument imageArgument(const KernelParameter& parameter, const std::vector<Text>& given, const Names& names,
                            Table<BufferIndex, Buffer>& buffers);

/// Reads "normalized repeat linear", or the CLK_ constants joined with "|".
SamplerArgument samplerArgument(const std::vector<Text>& given, const Values& values);

} // namespace lanescope::spec
