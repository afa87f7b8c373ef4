
// An example that shows the unlit colour, in linear light. `--bare` leaves it out.
float4 main(float2 uv : TEXCOORD0, float time : TEXCOORD1) : SV_Target0
{
    Material surface = material_at(float3(uv, 0.0), time);
    return float4(surface.base_color.rgb + surface.emission, surface.base_color.a * surface.opacity);
}
