"""What a person sees of a comparison: tables, charts, explanations, and several trees in step."""
