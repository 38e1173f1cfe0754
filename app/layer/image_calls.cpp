// To the journal, a 2-D image is a buffer with its rows end to end. Whatever moves a stretch of those bytes is followed
// as it would be in a buffer. Anything else leaves the image to be read before the next launch.

#include "app/layer/transferring.h"

namespace lanescope::layer {
namespace {

std::string otherKindOf(cl_mem image) {
    switch (infoOf<cl_mem_object_type>(driver().clGetMemObjectInfo, image, CL_MEM_TYPE)) {
    case CL_MEM_OBJECT_IMAGE2D:
        return infoOf<cl_mem>(driver().clGetMemObjectInfo, image, CL_MEM_ASSOCIATED_MEMOBJECT) != nullptr
                   ? "an image that shares the memory of another object"
                   : "";
    case CL_MEM_OBJECT_IMAGE3D:
        return "an image3d_t";
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
        return "an image2d_array_t";
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
        return "an image1d_array_t";
    case CL_MEM_OBJECT_IMAGE1D_BUFFER:
        return "an image1d_buffer_t";
    default:
        return "an image1d_t";
    }
}

cl_mem notingImage(cl_mem image, cl_mem_flags flags, std::size_t rowPitch, const void* host) {
    return noting(image, [&](cl_mem) {
        const auto codes = infoOf<cl_image_format>(driver().clGetImageInfo, image, CL_IMAGE_FORMAT);
        const auto format = imageFormatOfCodes(codes.image_channel_order, codes.image_channel_data_type);
        if (const std::string kind = otherKindOf(image); !kind.empty() || !format) {
            return recorder->memory.createOther(image, kind.empty() ? "an image of an uncommon format" : kind);
        }
        const journal::Image shape{infoOf<std::size_t>(driver().clGetImageInfo, image, CL_IMAGE_WIDTH),
                                   infoOf<std::size_t>(driver().clGetImageInfo, image, CL_IMAGE_HEIGHT), *format};
        recorder->memory.createImage(image, flags, shape, rowPitch, host);
    });
}

cl_sampler notingSampler(cl_sampler sampler) {
    return noting(sampler, [&](cl_sampler) {
        const auto info = [&](cl_sampler_info name) {
            return infoOf<cl_uint>(driver().clGetSamplerInfo, sampler, name);
        };
        recorder->memory.createSampler(sampler,
                                       {info(CL_SAMPLER_NORMALIZED_COORDS) != CL_FALSE,
                                        static_cast<Addressing>(info(CL_SAMPLER_ADDRESSING_MODE) - CL_ADDRESS_NONE),
                                        info(CL_SAMPLER_FILTER_MODE) == CL_FILTER_LINEAR});
    });
}

/// A rectangle of an image, in bytes. It has no rows if the image is not followed.
struct Rectangle {
    std::size_t imageRowBytes = 0;
    std::size_t firstRow = 0;
    std::size_t rows = 0;
    std::size_t left = 0;
    std::size_t rowBytes = 0;

    [[nodiscard]] std::size_t offset() const { return firstRow * imageRowBytes + left; }
    [[nodiscard]] std::size_t bytes() const { return rows * rowBytes; }
    /// Whether it has no gaps in the image, nor where its rows are `pitch` apart.
    [[nodiscard]] bool isStretch(std::size_t pitch = 0) const {
        return rows == 1 || (rows > 1 && rowBytes == imageRowBytes && (pitch == 0 || pitch == rowBytes));
    }
    [[nodiscard]] std::string_view onHost(const void* data, std::size_t pitch) const {
        return bytesAt(data, rows == 0 ? 0 : (rows - 1) * std::max(pitch, rowBytes) + rowBytes);
    }
    /// The layer reads the whole rows that it lies in.
    [[nodiscard]] Reading readingOf(cl_mem image) const {
        return {image, firstRow * imageRowBytes, rows * imageRowBytes, rowBytes != imageRowBytes};
    }
};

Rectangle rectangleOf(cl_mem handle, const size_t* origin, const size_t* region) {
    const std::scoped_lock lock(recorder->mutex);
    const auto allocation = recorder->memory.find(handle);
    if (!allocation || allocation->entry.image.width == 0 || origin == nullptr || region == nullptr) {
        return {};
    }
    const std::size_t pixel = allocation->entry.image.format.pixelBytes();
    return {allocation->entry.image.width * pixel, origin[1], region[1], origin[0] * pixel, region[0] * pixel};
}

/// One end of a copy. It has no offset if its bytes have gaps.
struct CopyEnd {
    cl_mem handle;
    std::optional<std::size_t> offset;
};

CopyEnd endIn(cl_mem image, const Rectangle& part) {
    return {image, part.isStretch() ? std::optional(part.offset()) : std::nullopt};
}

template <class Call>
cl_int copying(const CopyEnd& source, const CopyEnd& target, std::size_t bytes, const Call& call) {
    if (!source.offset || !target.offset) {
        return changing(target.handle, call());
    }
    return transferring(
        "copy", target.handle,
        [&](Memory& memory) { memory.copy(source.handle, target.handle, *source.offset, *target.offset, bytes); },
        call);
}

void interceptImageCreation(cl_icd_dispatch& table) {
    table.clCreateImage = [](cl_context context, cl_mem_flags flags, const cl_image_format* format,
                             const cl_image_desc* shape, void* host, cl_int* status) {
        cl_mem image = driver().clCreateImage(context, flags, format, shape, host, status);
        return notingImage(image, flags, image != nullptr ? shape->image_row_pitch : 0, host);
    };
    table.clCreateImageWithProperties = [](cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                                           const cl_image_format* format, const cl_image_desc* shape, void* host,
                                           cl_int* status) {
        cl_mem image = driver().clCreateImageWithProperties(context, properties, flags, format, shape, host, status);
        return notingImage(image, flags, image != nullptr ? shape->image_row_pitch : 0, host);
    };
    table.clCreateImage2D = [](cl_context context, cl_mem_flags flags, const cl_image_format* format, size_t width,
                               size_t height, size_t pitch, void* host, cl_int* status) {
        return notingImage(driver().clCreateImage2D(context, flags, format, width, height, pitch, host, status), flags,
                           pitch, host);
    };
    table.clCreateImage3D = [](auto... all) { return notingImage(driver().clCreateImage3D(all...), 0, 0, nullptr); };
    table.clCreateSampler = [](auto... all) { return notingSampler(driver().clCreateSampler(all...)); };
    table.clCreateSamplerWithProperties = [](auto... all) {
        return notingSampler(driver().clCreateSamplerWithProperties(all...));
    };
}

void interceptImageTransfers(cl_icd_dispatch& table) {
    table.clEnqueueWriteImage = [](cl_command_queue queue, cl_mem image, cl_bool blocks, const size_t* origin,
                                   const size_t* region, size_t pitch, size_t slicePitch, const void* data,
                                   auto... rest) {
        const auto call = [&] {
            return driver().clEnqueueWriteImage(queue, image, blocks, origin, region, pitch, slicePitch, data, rest...);
        };
        const Rectangle part = rectangleOf(image, origin, region);
        const auto note = [&](Memory& memory) {
            memory.write(image, part.offset(), part.bytes(), part.onHost(data, pitch));
        };
        return part.isStretch(pitch) && data != nullptr ? transferring("write", image, note, call)
                                                        : changing(image, call());
    };
    // How a colour is rounded is up to the driver.
    table.clEnqueueFillImage = [](cl_command_queue queue, cl_mem image, auto... rest) {
        return changing(image, driver().clEnqueueFillImage(queue, image, rest...));
    };
    table.clEnqueueCopyImage = [](cl_command_queue queue, cl_mem source, cl_mem target, const size_t* from,
                                  const size_t* to, const size_t* region, auto... rest) {
        const Rectangle part = rectangleOf(target, to, region);
        return copying(endIn(source, rectangleOf(source, from, region)), endIn(target, part), part.bytes(),
                       [&] { return driver().clEnqueueCopyImage(queue, source, target, from, to, region, rest...); });
    };
    table.clEnqueueCopyImageToBuffer = [](cl_command_queue queue, cl_mem source, cl_mem target, const size_t* from,
                                          const size_t* region, size_t to, auto... rest) {
        const Rectangle part = rectangleOf(source, from, region);
        return copying(endIn(source, part), {target, to}, part.bytes(), [&] {
            return driver().clEnqueueCopyImageToBuffer(queue, source, target, from, region, to, rest...);
        });
    };
    table.clEnqueueCopyBufferToImage = [](cl_command_queue queue, cl_mem source, cl_mem target, size_t from,
                                          const size_t* to, const size_t* region, auto... rest) {
        const Rectangle part = rectangleOf(target, to, region);
        return copying({source, from}, endIn(target, part), part.bytes(), [&] {
            return driver().clEnqueueCopyBufferToImage(queue, source, target, from, to, region, rest...);
        });
    };
}

void interceptImageReads(cl_icd_dispatch& table) {
    table.clEnqueueReadImage = [](cl_command_queue queue, cl_mem image, cl_bool blocks, const size_t* origin,
                                  const size_t* region, size_t pitch, size_t slicePitch, void* data, cl_uint waitCount,
                                  const cl_event* waitList, cl_event* event) {
        const auto call = [&](const QueuePlace& place) {
            return driver().clEnqueueReadImage(queue, image, blocks, origin, region, pitch, slicePitch, data,
                                               place.waitCount, place.waitList, event);
        };
        const Rectangle part = rectangleOf(image, origin, region);
        return noting(reading("read", {queue, waitCount, waitList}, part.readingOf(image), call),
                      [&](cl_int) { noteRead(blocks, part.onHost(data, pitch)); });
    };
    table.clEnqueueMapImage = [](cl_command_queue queue, cl_mem image, cl_bool blocks, cl_map_flags flags,
                                 const size_t* origin, const size_t* region, size_t* pitch, size_t* slicePitch,
                                 cl_uint waitCount, const cl_event* waitList, cl_event* event, cl_int* givenStatus) {
        const Rectangle part = rectangleOf(image, origin, region);
        const auto call = [&](const QueuePlace& place, cl_int* status) {
            return driver().clEnqueueMapImage(queue, image, blocks, flags, origin, region, pitch, slicePitch,
                                              place.waitCount, place.waitList, event, status);
        };
        return mapping({queue, waitCount, waitList}, part.readingOf(image), flags, blocks, givenStatus, call,
                       [&](const void* data) {
                           return Memory::Mapping{part.offset(), part.onHost(data, *pitch), !part.isStretch(*pitch)};
                       });
    };
}

} // namespace

void interceptImages(cl_icd_dispatch& table) {
    interceptImageCreation(table);
    interceptImageTransfers(table);
    interceptImageReads(table);
}

} // namespace lanescope::layer
