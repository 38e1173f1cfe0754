#include "core/recording/file/recording_file.h"
#include "core/recording/shape/shapes.h"
#include "tests/device/engine/outcomes.h"
#include "tests/support/scratch_folder.h"

#include <fmt/format.h>

#include <cstring>
#include <random>

namespace lanescope {
namespace {

using testing::HasSubstr;

constexpr std::size_t imageWidth = 5;
constexpr std::size_t imageHeight = 3;

/// Floats lie from `low` to `high`, and integers anywhere.
Buffer randomBuffer(ScalarType type, std::size_t length, double low, double high, std::mt19937& random) {
    const Array values = Array::build(type, length, [&](std::span<std::byte> bytes) {
        for (std::size_t index = 0; index < length; ++index) {
            const std::uint64_t bits =
                isFloating(type) ? Scalar::fromDouble(type, std::uniform_real_distribution(low, high)(random)).bits
                                 : random() >> (random() % 4 * 8);
            std::memcpy(&bytes[index * sizeOf(type)], &bits, sizeOf(type));
        }
    });
    return {.name = "data", .type = type, .length = length, .initial = values};
}

ImageArgument addImage(Plan& plan, const ImageFormat& format, std::mt19937& random) {
    const std::size_t length = imageWidth * imageHeight * format.channels();
    return {plan.buffers.add(randomBuffer(format.type, length, 1, 2, random)), imageWidth, imageHeight, format};
}

void expectSameUnmodified(const Recording& traced, const std::vector<std::string>& labels) {
    ASSERT_EQ(findingsOf(traced) + notesOf(traced), "");
    const auto unmodified = sharedEngine().runUnmodified(traced);
    for (PassIndex pass; pass < traced.passes.endKey(); ++pass) {
        for (const BufferIndex buffer : buffersOf(traced.plan.passes[pass])) {
            const Array& own = traced.passes[pass].after[buffer].values;
            for (std::size_t index = 0; index < own.size(); ++index) {
                ASSERT_EQ(own[index].toString(), unmodified[pass][buffer][index].toString())
                    << labels[pass.value] << ", buffer " << buffer.value << ", element " << index;
            }
        }
    }
}

TEST(Images, FormatsConvertAsOnTheDevice) {
    Plan plan{.source = {.files = {{.name = "test.cl", .text = R"(
constant sampler_t bordered = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
#define CONVERT(suffix, T) \
    T near##suffix(read_only image2d_t image, sampler_t sampler, int2 at) { \
        return read_image##suffix(image, sampler, at - 1); \
    } \
    kernel void convert##suffix(read_only image2d_t from, write_only image2d_t to, global T* colours) { \
        const int2 at = (int2)(get_global_id(0), get_global_id(1)); \
        global T* own = colours + 3 * (at.y * get_image_width(to) + at.x); \
        write_image##suffix(to, at, own[0]); \
        own[0] = read_image##suffix(from, at); \
        own[1] = near##suffix(from, bordered, at); \
        own[2] = (T)(get_image_dim(from).y, get_image_height(to), get_image_channel_order(from) == CLK_BGRA, \
                     get_image_channel_data_type(from) == CLK_UNORM_INT8); \
    }
CONVERT(f, float4) CONVERT(i, int4) CONVERT(ui, uint4))"}},
                         .kernels = {"convertf", "converti", "convertui"}}};
    std::vector<ImageFormat> formats{{ChannelOrder::Bgra, ScalarType::UChar, true},
                                     {ChannelOrder::R, ScalarType::UChar, true},
                                     {ChannelOrder::R, ScalarType::Int},
                                     {ChannelOrder::R, ScalarType::Float}};
    for (const ChannelTypeInfo& type : channelTypes) {
        formats.push_back({ChannelOrder::Rgba, type.type, type.normalized});
    }
    // PoCL has few of them.
    for (const ChannelOrderInfo& order : std::span(channelOrders).first(isPoclProcessor() ? 0 : channelOrders.size())) {
        formats.push_back({order.order, ScalarType::UChar, true});
    }
    std::mt19937 random(1);
    std::vector<std::string> labels;
    for (const ImageFormat& format : formats) {
        const ScalarType colour = format.colourType();
        const auto colours = plan.buffers.add(randomBuffer(colour, 12 * imageWidth * imageHeight, -1.2, 1.2, random));
        plan.passes.add(
            {.kernel = fmt::format("convert{}", imageFunctionSuffix(colour)),
             .range = {.dimensions = 2, .global = {imageWidth, imageHeight, 1}, .local = {imageWidth, 1, 1}},
             .arguments = {addImage(plan, format, random), addImage(plan, format, random), colours}});
        labels.push_back(format.toString());
    }
    const auto recording = runPlan(plan);
    expectSameUnmodified(*recording, labels);
    for (PassIndex pass; pass < plan.passes.endKey(); ++pass) {
        const Trace& trace = *recording->passes[pass].trace;
        const Array& to = recording->finalBuffers[*bufferOf(plan.passes[pass].arguments[1])].values;
        for (const Event& event : trace.events) {
            const Site& site = recording->program->sites[event.site];
            if (site.kind == SiteKind::Store && recording->program->objects[event.object].name == "to") {
                EXPECT_TRUE(
                    std::ranges::equal(trace.valueOf(event, site), to.bytes().subspan(event.offset, site.type.bytes)))
                    << "The logged pixel is not the stored one: " << labels[pass.value];
            }
        }
    }
}

/// What each work-item loaded from the pass's first argument, as the first channels.
std::map<std::uint32_t, std::vector<float>> pixelsLoaded(const Recording& recording, PassIndex pass) {
    std::map<std::uint32_t, std::vector<float>> loaded;
    const Trace& trace = *recording.passes[pass].trace;
    for (const Event& event : trace.events) {
        const Site& site = recording.program->sites[event.site];
        if (site.kind == SiteKind::Load && recording.program->objects[event.object].name == "image") {
            std::memcpy(&loaded[event.item.value].emplace_back(), trace.valueOf(event, site).data(), sizeof(float));
        }
    }
    return loaded;
}

TEST(Images, TheLoggedPixelsAreThoseThatTheDeviceSamples) {
    constexpr std::uint32_t samples = 64;
    Plan plan = kernelPlan(R"(
kernel void sample(read_only image2d_t image, sampler_t sampler, global const float2* places, global float* out) {
    out[get_global_id(0)] = read_imagef(image, sampler, places[get_global_id(0)]).x;
})",
                           "sample", {}, {});
    plan.passes.clear();
    std::mt19937 random(2);
    const ImageArgument image = addImage(plan, {ChannelOrder::Rgba}, random);
    std::vector<std::string> labels;
    for (std::uint32_t choice = 0; choice < 20; ++choice) {
        const SamplerArgument sampler{choice % 2 == 1, static_cast<Addressing>(choice / 4), choice / 2 % 2 == 1};
        if (sampler.addressing >= Addressing::Repeat && !sampler.normalized) {
            continue;
        }
        const double size = sampler.normalized ? 1 : imageHeight;
        const bool staysInside = sampler.addressing == Addressing::None;
        const auto places =
            plan.buffers.add(randomBuffer(ScalarType::Float, 2 * samples, size * (staysInside ? 0.2 : -1.5),
                                          size * (staysInside ? 0.8 : 2.5), random));
        const auto out = plan.buffers.add(unsetBuffer("out", samples, ScalarType::Float));
        plan.passes.add(
            {.kernel = "sample", .range = lineOf(samples, samples), .arguments = {image, sampler, places, out}});
        labels.push_back(sampler.toString());
    }
    const auto recording = runPlan(plan);
    expectSameUnmodified(*recording, labels);
    for (PassIndex pass; pass < plan.passes.endKey(); ++pass) {
        const auto& arguments = plan.passes[pass].arguments;
        const auto& sampler = std::get<SamplerArgument>(arguments[1]);
        const Array& out = recording->finalBuffers[std::get<BufferIndex>(arguments[3])].values;
        auto loaded = pixelsLoaded(*recording, pass);
        for (std::uint32_t item = 0; item < samples; ++item) {
            std::vector<float>& pixels = loaded[item];
            const std::size_t wanted = sampler.linear ? 4 : 1;
            // The rest are the border.
            EXPECT_TRUE(pixels.size() == wanted || (pixels.size() < wanted && sampler.addressing == Addressing::Clamp));
            pixels.resize(wanted);
            const auto [lowest, highest] = std::ranges::minmax(pixels);
            EXPECT_THAT(out[item].toDouble(), testing::AllOf(testing::Ge(lowest - 1e-5), testing::Le(highest + 1e-5)))
                << labels[pass.value] << ", work-item " << item;
        }
    }
}

TEST(Images, OneThatIsReadAndWrittenShowsTheKernelsOwnWrites) {
    if (std::ranges::count(testDevice().extensions, "__opencl_c_read_write_images") == 0) {
        GTEST_SKIP() << "The device has no read_write images.";
    }
    Plan plan = kernelPlan(R"(
kernel void turn(read_write image2d_t image) {
    const int x = get_global_id(0);
    write_imagef(image, (int2)(x, 0), 1 - read_imagef(image, (int2)(x, 0)));
    work_group_barrier(CLK_IMAGE_MEM_FENCE);
    const float4 other = read_imagef(image, (int2)(1 - x, 0));
    work_group_barrier(CLK_IMAGE_MEM_FENCE);
    write_imagef(image, (int2)(x, 0), (float4)(other.xyz, other.x));
})",
                           "turn", lineOf(2, 2),
                           {ImageArgument{BufferIndex(0), 2, 1, {ChannelOrder::Bgra, ScalarType::UChar, true}}});
    plan.source.options = {"-cl-std=CL3.0"};
    plan.buffers = {bufferOf("image", {0, 1, 2, 3, 200, 201, 255, 9}, ScalarType::UChar)};
    const auto recording = runPlan(plan);
    EXPECT_EQ(numbersOf(finalBuffer(*recording, "image")), (Numbers{55, 54, 0, 0, 255, 254, 253, 253}));
    expectSameUnmodified(*recording, {"turn"});
}

class ImageExperiments : public testing::Test, protected ScratchFolder {
protected:
    /// One program serves every test, so that it is built once.
    std::shared_ptr<const Recording> runWith(const std::string& arguments, const std::string& type = "uchar") {
        writeFile(path() / "k.cl",
                  R"(kernel void k(read_only image2d_t src, write_only image2d_t dst, sampler_t s, int mode) {
    const int2 p = (int2)(get_global_id(0), get_global_id(1));
    float4 colour = 0;
    if (mode == 1) colour = read_imagef(src, s, convert_float2(p) + 0.5f);
    else if (mode == 2) colour.x = read_imageui(src, s, convert_float2(p)).x;
    else if (mode == 3) colour = read_imagef(src, s, (float2)(INFINITY, 0));
    else colour = read_imagef(src, s, p + (int2)(1, 0));
    write_imagef(dst, mode == 4 ? p - 1 : mode == 5 ? p / 2 : p, colour);
})");
        return runTarget(write("e.toml", fmt::format(R"(format = 1
source = "k.cl"
parameters.mode = 0
buffers.src = {{ type = "{}", shape = [2, 3], channels = 1, values = [1, 2, 3, 4, 5, 6] }}
buffers.dst = {{ type = "uchar", shape = [2, 3] }}
pass = [{{ kernel = "k", items = [3, 2], group_size = [3, 2], args = {{ {} }} }}])",
                                                     type, arguments)));
    }
};

TEST_F(ImageExperiments, AnImageIsABufferWithAShape) {
    const auto recording = runWith("");
    EXPECT_EQ(numbersOf(recording->result), (Numbers{2, 3, 3, 5, 6, 6}));
    EXPECT_EQ(findingsOf(*recording) + notesOf(*recording), "");
    EXPECT_EQ(nameCell(*recording, PassIndex(), ObjectId(), 5, 1), "src[1][2]");
    EXPECT_TRUE(sharedEngine().time(*recording));
    EXPECT_EQ(numbersOf(runWith("s = 'CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST', src = ['src', 3, 2]")->result),
              (Numbers{2, 3, 0, 5, 6, 0}));
}

TEST_F(ImageExperiments, EachUndefinedUseIsOneFinding) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"s = 'none'", "out-of-bounds: Work-item (2, 0) reads src at (3, 0) on line 7, but the image is 3 pixels wide"},
        {"mode = 4", "out-of-bounds: Work-item (0, 0) writes dst at (-1, -1) on line 8"},
        {"mode = 5", "race: "},
        {"mode = 2",
         "image-format: Work-item (0, 0) calls read_imageui on line 5, but the channels of src are CL_UNORM"},
        {"dst = ['dst', 'UNSIGNED_INT8']", "image-format: Work-item (0, 0) calls write_imagef on line 8"},
        {"s = 'linear'", "bad-sampler: Work-item (0, 0) reads src at p + (int2)(1, 0) on line 7 with integer"},
        {"mode = 1, s = 'repeat'", "with CLK_ADDRESS_REPEAT and CLK_NORMALIZED_COORDS_FALSE"},
        {"mode = 2, s = 'linear', src = ['src', 'UNSIGNED_INT8']", "as integers with CLK_FILTER_LINEAR"},
        {"mode = 3", "with a coordinate that is infinite"}};
    for (const auto& [arguments, words] : cases) {
        const auto recording = runWith(arguments);
        EXPECT_THAT(findingsOf(*recording), HasSubstr(words));
        EXPECT_EQ(recording->findings.size(), 1) << findingsOf(*recording);
        saveRecording(path() / "saved.lanescope", {recording});
        EXPECT_EQ(findingsOf(*loadRecording(path() / "saved.lanescope").recording), findingsOf(*recording));
    }
}

TEST_F(ImageExperiments, WhatMakesNoImageIsRefused) {
    const auto refusalOf = [&](const std::string& arguments, const std::string& type = "uchar") {
        return messageOf<InputError>([&] { runWith(arguments, type); });
    };
    EXPECT_THAT(refusalOf("src = ['src', 'RGB']"), HasSubstr("\"RGB\" is no part of an image format"));
    EXPECT_THAT(refusalOf("src = ['src', 'RGBA']"), HasSubstr("src has channels = 1, and RGBA UNORM_INT8 takes 4"));
    EXPECT_THAT(refusalOf("src = ['src', 'FLOAT']"), HasSubstr("src holds uchar, and FLOAT takes float"));
    EXPECT_THAT(refusalOf("src = ['src', 4, 2]"), HasSubstr("do not make an image of 4 × 2"));
    EXPECT_THAT(refusalOf("", "long"), HasSubstr("cannot hold long"));
    EXPECT_THAT(refusalOf("s = 'wrap'"), HasSubstr("no part of a sampler"));
    EXPECT_THAT(refusalOf("s = 'linear nearest'"), HasSubstr("the same choice twice"));
    const std::string volume = write("volume.cl", "kernel void k(read_only image3d_t cube, global int* out) {}");
    EXPECT_THAT(messageOf<InputError>([&] { runTarget(volume); }), HasSubstr("cube is an image3d_t"));
}

} // namespace
} // namespace lanescope
