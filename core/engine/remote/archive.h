#pragma once

#include "core/engine/remote/array_memory.h"
#include "core/engine/remote/messages.h"
#include "core/recording/file/compression.h"

namespace lanescope::remote {

void writeMessage(Compressor& stream, ArrayMemory& sent, const Order& order);
void writeMessage(Compressor& stream, ArrayMemory& sent, const Report& report);

// These throw FileFault for a length past the limits of a recording, or a value that its type does not have.
void readMessage(Decompressor& stream, ArrayMemory& received, Order& order);
void readMessage(Decompressor& stream, ArrayMemory& received, Report& report);

} // namespace lanescope::remote
