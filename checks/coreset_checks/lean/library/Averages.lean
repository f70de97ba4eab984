/-! # Averages, and the rules that hold in every metric -/
namespace Coreset
open Lean.Grind

variable {R X Y : Type} [OrderedField R] {P : Points R X} {f g : X → R}

/-! ## An average is linear -/

theorem avg_ext (h : ∀ p, f p = g p) : avg P f = avg P g := by rw [funext h]

theorem avg_zero (P : Points R X) : avg P (fun _ => 0) = 0 := by
  induction P with
  | nil => rfl
  | cons a P ih => simp only [avg, ih]; grobner

theorem avg_add (P : Points R X) (f g : X → R) :
    avg P (fun p => f p + g p) = avg P f + avg P g := by
  induction P with
  | nil => simp only [avg]; grobner
  | cons a P ih => simp only [avg, ih]; grobner

theorem avg_mul (P : Points R X) (c : R) (f : X → R) : avg P (fun p => c * f p) = c * avg P f := by
  induction P with
  | nil => simp only [avg]; grobner
  | cons a P ih => simp only [avg, ih]; grobner

theorem avg_times (P : Points R X) (f : X → R) (c : R) : avg P f * c = avg P fun p => f p * c := by
  simp only [CommSemiring.mul_comm _ c, avg_mul]

theorem avg_step {c r : R} (h : avg P g = r) :
    avg P (fun p => c * f p + g p) = c * avg P f + r := by
  rw [avg_add, avg_mul, h]

theorem avg_const (hP : IsSet P) (c : R) : avg P (fun _ => c) = c := by
  simpa only [hP.total, Semiring.mul_one] using avg_mul P c fun _ => 1

theorem avg_comm (P : Points R X) (Q : Points R Y) (f : X → Y → R) :
    avg P (fun p => avg Q fun q => f p q) = avg Q fun q => avg P fun p => f p q := by
  induction P with
  | nil => simp only [avg, avg_zero]
  | cons a P ih => simp only [avg, avg_add, avg_mul, ih]

theorem avg_append (P Q : Points R X) (f : X → R) : avg (P ++ Q) f = avg P f + avg Q f := by
  induction P with
  | nil => simp only [List.nil_append, avg]; grobner
  | cons a P ih => simp only [List.cons_append, avg, ih]; grobner

theorem avg_map (P : Points R X) (c : R) (move : X → Y) (f : Y → R) :
    avg (P.map fun a => (c * a.1, move a.2)) f = c * avg P fun p => f (move p) := by
  induction P with
  | nil => simp only [List.map_nil, avg]; grobner
  | cons a P ih => simp only [List.map_cons, avg, ih]; grobner

theorem avg_mix (P Q : Points R X) (t : R) (f : X → R) :
    avg (mix P Q t) f = t * avg P f + (1 - t) * avg Q f := by
  rw [mix, avg_append, avg_map P t (fun p => p), avg_map Q (1 - t) (fun p => p)]

/-! ## The rule `instance`: what holds at each point holds on average -/

theorem avg_congr (h : ∀ p, support P p → f p = g p) : avg P f = avg P g := by
  induction P with
  | nil => rfl
  | cons a P ih =>
    simp only [avg, h a.2 ⟨a.1, .head _⟩, ih fun p ⟨w, mem⟩ => h p ⟨w, .tail _ mem⟩]

theorem weighted_le (weights : ∀ a ∈ P, 0 ≤ a.1) (h : ∀ p, support P p → f p ≤ g p) :
    avg P f ≤ avg P g := by
  induction P with
  | nil => exact le_refl _
  | cons a P ih =>
    exact OrderedAdd.add_le_add
      (mul_le_mul_left (h a.2 ⟨a.1, .head _⟩) (weights a (.head _)))
      (ih (fun b mem => weights b (.tail _ mem)) fun p ⟨w, mem⟩ => h p ⟨w, .tail _ mem⟩)

theorem avg_le (hP : IsSet P) (h : ∀ p, support P p → f p ≤ g p) : avg P f ≤ avg P g :=
  weighted_le (fun a mem => le_of_lt (hP.positive a mem)) h

theorem avg_nonneg (hP : IsSet P) (h : ∀ p, support P p → 0 ≤ f p) : 0 ≤ avg P f :=
  le_of_eq_of_le (avg_zero P).symm (avg_le hP h)

/-- One strict inequality is enough, since its point has positive weight. -/
theorem avg_lt_of_one (hP : IsSet P) (h : ∀ p, support P p → f p ≤ g p) {x : X}
    (hx : support P x) (strict : f x < g x) : avg P f < avg P g := by
  obtain ⟨w, mem⟩ := hx
  have here := OrderedRing.mul_lt_mul_of_pos_left strict (hP.positive _ mem)
  have part (Q : Points R X) (sub : Q ⊆ P) : avg Q f ≤ avg Q g :=
    weighted_le (fun a m => le_of_lt (hP.positive a (sub m))) fun p ⟨v, m⟩ => h p ⟨v, sub m⟩
  obtain ⟨A, B, rfl⟩ := List.append_of_mem mem
  have before := part A (by simp)
  have after := part B (by intro a m; simp [m])
  simp only [avg_append, avg] at here ⊢
  clear part h hP mem
  grind

theorem of_support {claim : Prop} (hP : IsSet P) (h : ∀ p, support P p → claim) : claim := by
  cases P with
  | nil => exact absurd hP.total Field.zero_ne_one
  | cons a P => exact h a.2 ⟨a.1, .head _⟩

theorem avg_lt (hP : IsSet P) (h : ∀ p, support P p → f p < g p) : avg P f < avg P g :=
  of_support hP fun x hx => avg_lt_of_one hP (fun p hp => le_of_lt (h p hp)) hx (h x hx)

/-! ## Rules about a function on a set -/

theorem witness_point (hP : IsSet P) (f : X → R) : ∃ p, support P p ∧ avg P f ≤ f p :=
  Classical.byContradiction fun none =>
    have below := avg_lt hP fun p hp => lt_of_not_le fun h => none ⟨p, hp, h⟩
    not_le_of_lt below (le_of_eq_of_le (avg_const hP _) (le_refl _))

theorem least_point (hP : IsSet P) (f : X → R) :
    ∃ x, support P x ∧ ∀ p, support P p → f x ≤ f p := by
  have least (start : R × X) (Q : Points R X) : ∃ a ∈ start :: Q, ∀ b ∈ Q, f a.2 ≤ f b.2 := by
    clear hP
    induction Q with
    | nil => exact ⟨start, by simp⟩
    | cons b Q ih =>
      obtain ⟨a, _, _⟩ := ih
      by_cases f a.2 ≤ f b.2
      · exact ⟨a, by grind⟩
      · exact ⟨b, by grind⟩
  refine of_support hP fun x ⟨w, hx⟩ => ?_
  obtain ⟨a, mem, h⟩ := least (w, x) P
  exact ⟨a.2, ⟨a.1, (List.mem_cons.1 mem).elim (· ▸ hx) id⟩, fun p ⟨_, hp⟩ => h _ hp⟩

theorem zero_average (hP : IsSet P) (h : ∀ p, support P p → 0 ≤ f p) (zero : avg P f ≤ 0) :
    ∀ p, support P p → f p ≤ 0 := fun _ hp =>
  le_of_not_lt fun positive => not_le_of_lt (avg_zero P ▸ avg_lt_of_one hP h hp positive) zero

theorem variance (hP : IsSet P) (h : ∀ p, support P p → 0 ≤ f p ∧ 0 ≤ g p) :
    0 ≤ avg P fun p => f p * g p :=
  avg_nonneg hP fun p hp => mul_nonneg (h p hp).1 (h p hp).2

theorem cauchy_schwarz (hP : IsSet P) (f g : X → R) :
    (avg P fun p => f p * g p) ^ 2 ≤ (avg P fun p => f p ^ 2) * avg P fun p => g p ^ 2 := by
  have squares := avg_nonneg hP fun p _ => avg_nonneg hP fun q _ =>
    sq_nonneg (f p * g q - f q * g p)
  have expand (p q : X) : (f p * g q - f q * g p) ^ 2
      = f p ^ 2 * g q ^ 2 + g p ^ 2 * f q ^ 2 + -2 * ((f p * g p) * (f q * g q)) := by grobner
  simp only [expand, avg_add, avg_mul, ← avg_times] at squares
  clear expand
  grind

/-! ## Rules about distances -/

/-- A point or a set, with the mean of a function on it. -/
structure Body (R X : Type) [OrderedField R] where
  mean : (X → R) → R
  points : Points R X
  isSet : IsSet points
  mean_eq : ∀ f, mean f = avg points f

abbrev Body.set (hP : IsSet P) : Body R X := ⟨avg P, P, hP, fun _ => rfl⟩

theorem avg_single (x : X) (f : X → R) : avg [(1, x)] f = f x := by simp only [avg]; grobner

theorem single_is_set (x : X) : IsSet [((1 : R), x)] :=
  ⟨by simpa using OrderedRing.zero_lt_one, avg_single x _⟩

abbrev Body.point (R : Type) [OrderedField R] (x : X) : Body R X :=
  ⟨fun f => f x, [(1, x)], single_is_set x, fun f => (avg_single x f).symm⟩

/-- The mean distance. -/
abbrev between (d : X → X → R) (A B : Body R X) : R := A.mean fun a => B.mean fun b => d a b

variable {d : X → X → R}

theorem dist_nonneg (metric : IsMetric d) (x y : X) : 0 ≤ d x y := by
  have := metric.triangle x y x
  rw [metric.self, metric.symm y x] at this
  grind

theorem triangle (metric : IsMetric d) (A B C : Body R X) :
    between d A C ≤ between d A B + between d B C := by
  have := avg_le A.isSet fun a _ => avg_le B.isSet fun b _ => avg_le C.isSet fun c _ =>
    metric.triangle a b c
  simpa only [between, Body.mean_eq, avg_add, avg_const A.isSet, avg_const B.isSet,
    avg_const C.isSet] using this

theorem same_point (metric : IsMetric d) (x y : X) (region : X → Prop)
    (h : d x y ≤ 0 ∧ region x) : region y :=
  metric.separates x y (Std.le_antisymm h.1 (dist_nonneg metric x y)) ▸ h.2

end Coreset
