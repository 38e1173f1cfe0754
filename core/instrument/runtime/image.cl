// Images, whose pixels are read and written in the buffers behind them as the specification lays down. Only programs
// that use images get this part. An image is the position of its argument, a sampler is its bits, and a colour is the
// bits of a float4, an int4 or a uint4.
//
// How precisely a read filters and a write rounds is up to the device. So every write also goes to the device's own
// image, and a read of a read_only one takes its value from there if it is defined.
//
// An access has a row of sites: an ImageMisuse, a BadPixel, and for each pixel that it may touch one Load or Store for
// each of the LS_PIXEL_TYPES.

#define LS_IMAGE(word) ((int)LS_HANDLE_WORD(c->setup, image, LS_IMAGE_##word))
#define LS_IMAGE_SIZE ((int2)(LS_IMAGE(WIDTH), LS_IMAGE(HEIGHT)))
#define LS_PIXEL_SITE(site, pixel) ((site) + 2 + (pixel) * LS_PIXEL_TYPE_COUNT)
#define LS_ADDRESSING(sampler) ((sampler) >> LS_SAMPLER_ADDRESSING_SHIFT & LS_SAMPLER_ADDRESSING_MASK)

LS_INLINE int ls_get_image_width(LS_CONTEXT, uint image) {
    return LS_IMAGE(WIDTH);
}
LS_INLINE int ls_get_image_height(LS_CONTEXT, uint image) {
    return LS_IMAGE(HEIGHT);
}
LS_INLINE int2 ls_get_image_dim(LS_CONTEXT, uint image) {
    return LS_IMAGE_SIZE;
}
LS_INLINE int ls_get_image_channel_order(LS_CONTEXT, uint image) {
    return LS_IMAGE(ORDER_CODE);
}
LS_INLINE int ls_get_image_channel_data_type(LS_CONTEXT, uint image) {
    return LS_IMAGE(TYPE_CODE);
}

LS_HELPER void ls_log_image_fault(LS_CONTEXT, uint site, uint image, uint misuse, int2 details) {
    ls_report_fault(c);
    ls_put_pair(c, ls_event(c, LS_HEADER(site, LS_IMAGE(OBJECT), misuse), 2), details.x, details.y);
}

// Says whether an access is defined, as far as the format and the sampler decide that.
LS_HELPER bool ls_check_image_use(LS_CONTEXT, uint site, uint image, uint colourType, uint sampler, bool atIntegers) {
    const bool normalized = sampler & LS_SAMPLER_NORMALIZED;
    const bool linear = sampler & LS_SAMPLER_LINEAR;
    const bool repeats = LS_ADDRESSING(sampler) >= LS_ADDRESSING_REPEAT;
    uint misuse = LS_MISUSE_WRONG_FUNCTION;
    if (colourType == LS_IMAGE(COLOUR_TYPE)) {
        if (atIntegers && (normalized || linear || repeats))
            misuse = LS_MISUSE_INTEGER_COORDINATES;
        else if (linear && colourType != LS_SCALAR_FLOAT)
            misuse = LS_MISUSE_FILTERED_INTEGERS;
        else if (repeats && !normalized)
            misuse = LS_MISUSE_UNNORMALIZED_REPEAT;
        else
            return true;
    }
    ls_log_image_fault(c, site, image, misuse, (int2)(sampler, 0));
    return false;
}

LS_INLINE bool ls_is_inside(LS_CONTEXT, uint image, int2 at) {
    return (uint)at.x < (uint)LS_IMAGE(WIDTH) && (uint)at.y < (uint)LS_IMAGE(HEIGHT);
}

// A pixel outside the image is logged, and gives a faulty pointer to the nearest one inside.
LS_HELPER long ls_point_at_pixel(LS_CONTEXT, uint site, uint image, int2 at) {
    const int2 nearest = clamp(at, (int2)0, LS_IMAGE_SIZE - 1);
    const long pointer =
        LS_POINTER(LS_IMAGE(OBJECT)) + ((long)nearest.y * LS_IMAGE(WIDTH) + nearest.x) * LS_IMAGE(PIXEL_BYTES);
    if (ls_is_inside(c, image, at))
        return pointer;
    ls_log_image_fault(c, site + 1, image, 0, at);
    return pointer | LS_BAD_INDEX_BIT;
}

// Each four bits of `picks` choose a lane of the numbers, or zero, or `one`.
LS_INLINE uint4 ls_pick_lanes(uint4 numbers, uint picks, uint one) {
    const uint lanes[6] = {numbers.x, numbers.y, numbers.z, numbers.w, 0, one};
    return (uint4)(lanes[picks & 7], lanes[picks >> 4 & 7], lanes[picks >> 8 & 7], lanes[picks >> 12 & 7]);
}

LS_HELPER uint4 ls_colour_of(LS_CONTEXT, uint image, uint4 channels) {
    const float scale = LS_IMAGE(SCALE);
    if (scale != 0) {
        // A device's division may be off by more than its texture unit is, so the quotient is corrected.
        const float4 levels = convert_float4(as_int4(channels));
        const float4 quotient = levels / scale;
        const float4 rest = fma(-quotient, (float4)scale, levels);
        channels = as_uint4(fmax(fma(rest, (float4)(1 / scale), quotient), -1.0f));
    }
    return ls_pick_lanes(channels, LS_IMAGE(READ_LANES), LS_IMAGE(COLOUR_TYPE) == LS_SCALAR_FLOAT ? as_uint(1.0f) : 1);
}

// Floats and halves move as unsigned integers of their size.
#define LS_LOAD_PIXEL(position, scalar, T, CHANNEL) \
    if (LS_IMAGE(SCALAR) == scalar && LS_IMAGE(PIXEL_BYTES) == sizeof(T)) { \
        union { \
            T pixel; \
            CHANNEL##4 channels; \
        } parts; \
        parts.channels = 0; \
        parts.pixel = ls_load_##T(c, LS_OBJECTS, site + position, pointer); \
        channels = scalar == LS_SCALAR_HALF ? as_uint4(vload_half4(0, (private half*)&parts)) \
                                            : as_uint4(convert_int4(parts.channels)); \
    }

#define LS_STORE_PIXEL(position, scalar, T, CHANNEL) \
    if (LS_IMAGE(SCALAR) == scalar && LS_IMAGE(PIXEL_BYTES) == sizeof(T)) { \
        union { \
            T pixel; \
            CHANNEL##4 channels; \
        } parts; \
        if (scalar == LS_SCALAR_HALF) \
            vstore_half4(as_float4(channels), 0, (private half*)&parts); \
        else if (LS_IMAGE(SCALE)) \
            parts.channels = convert_##CHANNEL##4_sat_rte(as_float4(channels) * (float)LS_IMAGE(SCALE)); \
        else if (LS_IMAGE(COLOUR_TYPE) == LS_SCALAR_INT) \
            parts.channels = convert_##CHANNEL##4_sat(as_int4(channels)); \
        else \
            parts.channels = convert_##CHANNEL##4_sat(channels); \
        ls_store_##T(c, LS_OBJECTS, site + position, pointer, parts.pixel); \
    }

// With CLK_ADDRESS_CLAMP, what lies outside is the border colour and no access.
LS_HELPER uint4 ls_fetch(LS_CONTEXT, uint firstSite, uint pixel, uint image, uint addressing, int2 at) {
    uint4 channels = 0;
    if (addressing != LS_ADDRESSING_NONE && addressing != LS_ADDRESSING_CLAMP)
        at = clamp(at, (int2)0, LS_IMAGE_SIZE - 1);
    if (addressing != LS_ADDRESSING_CLAMP || ls_is_inside(c, image, at)) {
        const uint site = LS_PIXEL_SITE(firstSite, pixel);
        const long pointer = ls_point_at_pixel(c, firstSite, image, at);
        LS_PIXEL_TYPES(LS_LOAD_PIXEL)
    }
    return channels;
}

// Says whether the value is defined.
LS_HELPER bool ls_read_image(LS_CONTEXT, uint site, uint image, uint colourType, uint sampler, int2 at,
                             private uint4* channels) {
    const bool isDefined = ls_check_image_use(c, site, image, colourType, sampler, true);
    *channels = ls_fetch(c, site, 0, image, LS_ADDRESSING(sampler), at);
    return isDefined && (LS_ADDRESSING(sampler) != LS_ADDRESSING_NONE || ls_is_inside(c, image, at));
}

// Gives the type that the device must write the colour as, or -1 if the pixel is outside the image.
LS_HELPER int ls_write_image(LS_CONTEXT, uint firstSite, uint image, uint colourType, int2 at, uint4 colour) {
    ls_check_image_use(c, firstSite, image, colourType, 0, true);
    const uint site = LS_PIXEL_SITE(firstSite, 0);
    const long pointer = ls_point_at_pixel(c, firstSite, image, at);
    const uint4 channels = ls_pick_lanes(colour, LS_IMAGE(WRITE_LANES), 0);
    LS_PIXEL_TYPES(LS_STORE_PIXEL)
    return ls_is_inside(c, image, at) ? LS_IMAGE(COLOUR_TYPE) : -1;
}

#define LS_WRITE_THROUGH(type, handle, at, colour) \
    (type == LS_SCALAR_FLOAT ? write_imagef(handle, at, as_float4(colour)) \
     : type == LS_SCALAR_INT ? write_imagei(handle, at, as_int4(colour)) \
     : type >= 0             ? write_imageui(handle, at, colour) \
                             : (void)0)

// Logs the pixels that a read at floating-point coordinates touches, and says whether its value is defined.
LS_HELPER bool ls_sample_image(LS_CONTEXT, uint site, uint image, uint colourType, uint sampler, float2 at) {
    if (!ls_check_image_use(c, site, image, colourType, sampler, false))
        return false;
    if ((as_uint(at.x) << 1) >> 24 == 255 || (as_uint(at.y) << 1) >> 24 == 255) {
        ls_log_image_fault(c, site, image, LS_MISUSE_NOT_FINITE, (int2)(sampler, 0));
        return false;
    }
    uint addressing = LS_ADDRESSING(sampler);
    const int2 size = LS_IMAGE_SIZE;
    if (addressing == LS_ADDRESSING_REPEAT)
        at -= floor(at);
    else if (addressing == LS_ADDRESSING_MIRRORED_REPEAT)
        at = fabs(at - 2 * rint(0.5f * at));
    if (sampler & LS_SAMPLER_NORMALIZED)
        at *= convert_float2(size);
    at = clamp(at, -0x1p30f, 0x1p30f);

    const bool isOutside = addressing == LS_ADDRESSING_NONE && !ls_is_inside(c, image, convert_int2(floor(at)));
    const bool filters = (sampler & LS_SAMPLER_LINEAR) && !isOutside;
    if (filters && addressing == LS_ADDRESSING_NONE)
        addressing = LS_ADDRESSING_CLAMP;
    const int2 first = convert_int2(floor(filters ? at - 0.5f : at));
    for (uint pixel = 0; pixel < (filters ? 4 : 1); ++pixel) {
        int2 place = first + (int2)(pixel % 2, pixel / 2);
        if (addressing == LS_ADDRESSING_REPEAT)
            place = (place + size) % size;
        ls_fetch(c, site, pixel, image, addressing, place);
    }
    return !isOutside;
}
