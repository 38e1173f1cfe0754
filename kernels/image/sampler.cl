// The sampler finds, blends and converts the pixels.
kernel void enlarge(read_only image2d_t input,
                    sampler_t sampler, float zoom,
                    write_only image2d_t output) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  if (at.x >= get_image_width(output) ||
      at.y >= get_image_height(output))
    return;

  // A pixel's centre lies at its index plus a half.
  float2 from = (convert_float2(at) + 0.5f) / zoom;
  float4 pixel = read_imagef(input, sampler, from);
  write_imagef(output, at, pixel);
}
