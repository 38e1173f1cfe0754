#include "core/device/codec.h"

#include "core/device/process/shared_array.h"
#include "core/program/serialization.h"

#include <cereal/archives/binary.hpp>

#include <sstream>

namespace lanescope {

// Where cereal looks for it.
namespace sketch {
using lanescope::serialize;
} // namespace sketch
namespace {

/// A binary archive whose large arrays travel beside it, as files.
template <class Archive>
struct WithFiles : Archive {
    using Archive::Archive;

    std::vector<Descriptor> files;
};

using PacketWriter = WithFiles<cereal::BinaryOutputArchive>;
using PacketReader = WithFiles<cereal::BinaryInputArchive>;

} // namespace

static void save(cereal::BinaryOutputArchive& archive, const Array& array) {
    const std::size_t bytes = array.bytes().size();
    archive(array.type(), bytes);
    if (bytes < sharedArrayBytes) {
        archive(cereal::binary_data(array.bytes().data(), bytes));
        return;
    }
    auto& files = static_cast<PacketWriter&>(archive).files;
    FileRegion region = regionOf(array);
    archive(files.size(), region.offset);
    files.push_back(std::move(region.file));
}

static void load(cereal::BinaryInputArchive& archive, Array& array) {
    ScalarType type{};
    std::size_t bytes = 0;
    archive(type, bytes);
    if (bytes < sharedArrayBytes) {
        array = Array::build(type, bytes / sizeOf(type),
                             [&](std::span<std::byte> target) { archive(cereal::binary_data(target.data(), bytes)); });
        return;
    }
    std::size_t file = 0;
    std::size_t offset = 0;
    archive(file, offset);
    array = mapArray(type, {std::move(static_cast<PacketReader&>(archive).files.at(file)), offset}, bytes);
}

namespace {

template <class Message>
Packet encodeMessage(const Message& message) {
    std::ostringstream stream;
    PacketWriter writer(stream);
    writer(message);
    return {std::move(stream).str(), std::move(writer.files)};
}

template <class Message>
Message decodeMessage(Packet packet) {
    std::istringstream stream(std::move(packet.bytes));
    PacketReader reader(stream);
    reader.files = std::move(packet.files);
    Message message;
    reader(message);
    return message;
}

} // namespace

Packet encode(const Request& request) {
    return encodeMessage(request);
}

Packet encode(const Reply& reply) {
    return encodeMessage(reply);
}

Request decodeRequest(Packet packet) {
    return decodeMessage<Request>(std::move(packet));
}

Reply decodeReply(Packet packet) {
    return decodeMessage<Reply>(std::move(packet));
}

} // namespace lanescope
