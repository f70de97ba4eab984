/-! # ℓ1 is a metric, a sum of cuts, and so of negative type -/
namespace Coreset
open Lean.Grind

variable {R : Type} [OrderedField R] {n : Nat}

theorem l1_is_metric (R : Type) [OrderedField R] (n : Nat) : IsMetric (l1 R n) where
  self x := by
    unfold l1
    induction List.finRange n <;> grind [sum, maximum]
  symm x y := by
    unfold l1
    induction List.finRange n <;> grind [sum, maximum]
  triangle x y z := by
    unfold l1
    induction List.finRange n with
    | nil => simp only [sum]; grind
    | cons i rest ih =>
      have : abs (x i - z i) ≤ abs (x i - y i) + abs (y i - z i) := by clear ih; grind [maximum]
      simp only [sum]
      grind
  separates x y zero := by
    have parts (I : List (Fin n)) : 0 ≤ sum I (fun i => abs (x i - y i)) ∧
        ∀ j ∈ I, abs (x j - y j) ≤ sum I fun i => abs (x i - y i) := by
      induction I with
      | nil => exact ⟨le_refl _, nofun⟩
      | cons i rest ih => have := abs_nonneg (x i - y i); simp only [sum]; grind
    funext j
    have := max_le (zero ▸ (parts _).2 j (List.mem_finRange j) : abs (x j - y j) ≤ 0)
    clear parts zero
    grind

/-! ## Cuts -/

/-- 1 if the level r accepts a, and otherwise 0. -/
def below (a r : R) : R := if a ≤ r then 1 else 0

/-- Weigh each of some sorted numbers by the gap to the next. The weight from a up is `top - a`. -/
theorem gaps (rest : List R) : ∀ first, (first :: rest).Pairwise (· ≤ ·) →
    ∃ (T : Points R R) (top : R), (∀ t ∈ T, 0 ≤ t.1) ∧ (∀ a ∈ rest, avg T (below a) = top - a) ∧
      ∀ a, a ≤ first → avg T (below a) = top - first := by
  induction rest with
  | nil => exact fun first _ => ⟨[], first, nofun, nofun, fun _ _ => by simp only [avg]; grobner⟩
  | cons next rest ih =>
    intro first sorted
    obtain ⟨least, sorted⟩ := List.pairwise_cons.1 sorted
    obtain ⟨T, top, weights, later, earlier⟩ := ih next sorted
    have step := least next (.head _)
    refine ⟨(next - first, first) :: T, top, List.forall_mem_cons.2 ⟨gap_le step, weights⟩, ?_, ?_⟩
    · intro a mem
      have ⟨above, value⟩ : next ≤ a ∧ avg T (below a) = top - a := by
        rcases List.mem_cons.1 mem with rfl | mem
        · exact ⟨le_refl _, earlier _ (le_refl _)⟩
        · exact ⟨(List.pairwise_cons.1 sorted).1 a mem, later a mem⟩
      rw [avg, value, below]
      split
      next h => rw [Std.le_antisymm (le_trans above h) step]; grobner
      next => grobner
    · intro a h
      rw [avg, earlier a (le_trans h step), below, if_pos h]
      grobner

/-- On a line, a distance is the weight of the levels that separate its ends. -/
theorem line_cuts (values : List R) : ∃ T : Points R R, (∀ t ∈ T, 0 ≤ t.1) ∧
    ∀ a ∈ values, ∀ b ∈ values,
      abs (a - b) = avg T fun r => below a r + below b r - 2 * below a r * below b r := by
  have sorted := List.pairwise_mergeSort (le := fun a b : R => decide (a ≤ b))
    (by grind) (by grind) values
  have ⟨T, top, weights, value⟩ : ∃ (T : Points R R) (top : R), (∀ t ∈ T, 0 ≤ t.1) ∧
      ∀ a ∈ values.mergeSort fun a b => decide (a ≤ b), avg T (below a) = top - a := by
    generalize values.mergeSort _ = list at sorted
    cases list with
    | nil => exact ⟨[], 0, nofun, nofun⟩
    | cons first rest =>
      obtain ⟨T, top, weights, later, earlier⟩ := gaps rest first (by simpa using sorted)
      exact ⟨T, top, weights, List.forall_mem_cons.2 ⟨earlier _ (le_refl _), later⟩⟩
  refine ⟨T, weights, fun a ha b hb => ?_⟩
  have at_a := value a (List.mem_mergeSort.2 ha)
  have at_b := value b (List.mem_mergeSort.2 hb)
  clear value sorted weights ha hb
  by_cases order : a ≤ b
  · rw [avg_ext (g := fun r => below a r + -1 * below b r) fun r => by
      unfold below; split <;> split <;> grind, avg_add, avg_mul, at_a, at_b]
    grind [maximum]
  · rw [avg_ext (g := fun r => below b r + -1 * below a r) fun r => by
      unfold below; split <;> split <;> grind, avg_add, avg_mul, at_a, at_b]
    grind [maximum]

theorem point_cuts (points : List (Fin n → R)) : ∃ T : Points R (Threshold R n),
    (∀ t ∈ T, 0 ≤ t.1) ∧ ∀ x ∈ points, ∀ y ∈ points,
      l1 R n x y = avg T fun τ => accepts τ x + accepts τ y - 2 * accepts τ x * accepts τ y := by
  unfold l1
  induction List.finRange n with
  | nil => exact ⟨[], nofun, fun _ _ _ _ => rfl⟩
  | cons i rest ih =>
    obtain ⟨T, weights, others⟩ := ih
    obtain ⟨L, levels, here⟩ := line_cuts (points.map fun x => x i)
    refine ⟨L.map (fun t => (1 * t.1, (i, t.2))) ++ T, ?_, fun x hx y hy => ?_⟩
    · exact List.forall_mem_append.2 ⟨List.forall_mem_map.2 fun t mem =>
        mul_nonneg (numeral_nonneg R 1) (levels t mem), weights⟩
    · rw [sum, avg_append, avg_map L 1 (fun r => (i, r)), Semiring.one_mul, others x hx y hy,
        here _ (List.mem_map_of_mem hx) _ (List.mem_map_of_mem hy)]
      rfl

/-- The share of a point or a set that a threshold accepts. -/
abbrev Body.share (A : Body R (Fin n → R)) (τ : Threshold R n) : R := A.mean fun p => accepts τ p

/-- The rule `cuts`. An average over T is the integral over the thresholds. -/
theorem cuts (bodies : List (Body R (Fin n → R))) : ∃ T : Points R (Threshold R n),
    (∀ t ∈ T, 0 ≤ t.1) ∧ ∀ A ∈ bodies, ∀ B ∈ bodies, between (l1 R n) A B
      = avg T fun τ => A.share τ + B.share τ - 2 * A.share τ * B.share τ := by
  obtain ⟨T, weights, cut⟩ := point_cuts (bodies.flatMap fun A => A.points.map (·.2))
  refine ⟨T, weights, fun A hA B hB => ?_⟩
  have listed {C} (hC : C ∈ bodies) {p} (hp : support C.points p) :
      p ∈ bodies.flatMap fun A => A.points.map (·.2) :=
    hp.elim fun _ mem => List.mem_flatMap.2 ⟨C, hC, List.mem_map.2 ⟨_, mem, rfl⟩⟩
  have expand (a b : R) : a + b - 2 * a * b = a + b + -2 * (a * b) := by clear cut listed; grobner
  simp only [between, Body.share, Body.mean_eq]
  rw [avg_congr fun a ha => avg_congr fun b hb => cut a (listed hA ha) b (listed hB hb)]
  simp only [avg_comm B.points T, avg_comm A.points T]
  refine avg_ext fun τ => ?_
  simp only [expand, avg_add, avg_mul, avg_const A.isSet, avg_const B.isSet, ← avg_times]

/-- The rule `share`. -/
theorem share_bounds (A : Body R (Fin n → R)) (τ : Threshold R n) :
    0 ≤ A.share τ ∧ A.share τ ≤ 1 := by
  rw [Body.share, A.mean_eq]
  refine ⟨avg_nonneg A.isSet fun p _ => ?_, A.isSet.total ▸ avg_le A.isSet fun p _ => ?_⟩
  all_goals unfold accepts; split <;> grind

/-! ## Negative type -/

/-- The rule `square`: Σ cᵢcⱼ·D(Aᵢ, Aⱼ) ≤ 0 if Σ cᵢ = 0, since each cut gives −2(Σ cᵢaᵢ)². -/
theorem square (c : Points R (Body R (Fin n → R))) (zero : avg c (fun _ => 1) = 0) :
    (avg c fun A => avg c fun B => between (l1 R n) A B) ≤ 0 := by
  obtain ⟨T, weights, cut⟩ := cuts (c.map (·.2))
  have listed {A} (h : support c A) : A ∈ c.map (·.2) :=
    h.elim fun _ mem => List.mem_map.2 ⟨_, mem, rfl⟩
  rw [avg_congr fun A hA => avg_congr fun B hB => cut A (listed hA) B (listed hB)]
  clear cut listed
  simp only [avg_comm c T]
  refine le_trans (weighted_le weights fun τ _ => ?_) (le_of_eq_of_le (avg_zero T) (le_refl 0))
  clear weights
  have constant (a : R) : avg c (fun _ => a) = 0 := by
    simpa only [zero, Semiring.mul_one, Semiring.mul_zero] using avg_mul c a fun _ => 1
  have expand (a b : R) : a + b - 2 * a * b = a + b + -2 * (a * b) := by grobner
  simp only [expand, avg_add, avg_mul, constant, ← avg_times]
  have := sq_nonneg (avg c fun A => A.share τ)
  clear expand constant
  grind

/-- The rule `zero_square`: ‖t(A − B) + (C − E)‖² is linear in t, and never negative. -/
theorem zero_square (A B C E : Body R (Fin n → R))
    (zero : 2 * between (l1 R n) A B ≤ between (l1 R n) A A + between (l1 R n) B B) :
    between (l1 R n) A E + between (l1 R n) B C = between (l1 R n) A C + between (l1 R n) B E := by
  have symm (A B : Body R (Fin n → R)) : between (l1 R n) A B = between (l1 R n) B A := by
    simp only [between, Body.mean_eq]
    exact (avg_comm _ _ _).trans (avg_ext fun _ => avg_ext fun _ => (l1_is_metric R n).symm _ _)
  have all (t : R) := square [(t, A), (-t, B), (1, C), (-1, E)] (by simp only [avg]; grobner)
  simp only [avg, symm B A, symm C A, symm E A, symm C B, symm E B, symm E C] at all
  clear symm
  generalize between (l1 R n) = D at *
  have linear (t : R) :
      2 * (t * (D A C + D B E - D A E - D B C)) ≤ 2 * D C E - D C C - D E E := by
    have := all t
    have := mul_nonneg (sq_nonneg t) (gap_le zero)
    clear all
    grind
  clear all zero
  refine Classical.byContradiction fun differ => ?_
  have slope : D A C + D B E - D A E - D B C ≠ 0 := by clear linear; grind
  have := linear ((2 * D C E - D C C - D E E + 1) / 2 / (D A C + D B E - D A E - D B C))
  rw [Field.div_mul_cancel slope] at this
  clear linear slope differ
  grind

/-! ## Medians -/

/-- The rule `between`: take the middle value in each coordinate. -/
theorem median_point (a b c : Fin n → R) : ∃ x, l1 R n a x + l1 R n x b = l1 R n a b ∧
    l1 R n a x + l1 R n x c = l1 R n a c ∧ l1 R n b x + l1 R n x c = l1 R n b c := by
  have adds (a x b : Fin n → R) (h : ∀ i, a i ≤ x i ∧ x i ≤ b i ∨ b i ≤ x i ∧ x i ≤ a i) :
      l1 R n a x + l1 R n x b = l1 R n a b := by
    unfold l1
    induction List.finRange n with
    | nil => exact Semiring.add_zero _
    | cons i rest ih =>
      have here := h i
      clear h
      have : abs (a i - x i) + abs (x i - b i) = abs (a i - b i) := by clear ih; grind [maximum]
      simp only [sum]
      grobner
  refine ⟨fun i => maximum (minimum (a i) (b i)) (minimum (maximum (a i) (b i)) (c i)),
    adds _ _ _ fun i => ?_, adds _ _ _ fun i => ?_, adds _ _ _ fun i => ?_⟩
  all_goals clear adds; grind [maximum, minimum]

/-- Each coordinate of a median is optimal, since it can be moved alone. -/
theorem median_coordinate {P : Points R (Fin n → R)} {μ} (median : IsMedian (l1 R n) P μ)
    (i : Fin n) (u : R) : 0 ≤ avg P fun p => abs (p i - u) - abs (p i - μ i) := by
  have moved (p : Fin n → R) (I : List (Fin n)) :
      sum I (fun j => abs (p j - if j = i then u else μ j)) = sum I (fun j => abs (p j - μ j))
        + sum I (fun j => if j = i then 1 else 0) * (abs (p i - u) - abs (p i - μ i)) := by
    induction I with
    | nil => simp only [sum]; grobner
    | cons j I ih => by_cases h : j = i <;> simp only [sum, ih, h, if_true, if_false] <;> grobner
  have counted (I : List (Fin n)) : (0 : R) ≤ sum I (fun j => if j = i then 1 else 0) ∧
      (i ∈ I → (0 : R) < sum I fun j => if j = i then 1 else 0) := by
    clear moved
    induction I <;> grind [sum]
  have optimal := median fun j => if j = i then u else μ j
  simp only [cost, l1, moved, avg_add, avg_mul] at optimal
  have once := (counted _).2 (List.mem_finRange i)
  clear moved counted
  apply (Field.IsOrdered.mul_le_mul_iff_of_pos_left once).1
  grind

/-- The rule `majority`. Otherwise the median gains by moving across the threshold. -/
theorem majority {P : Points R (Fin n → R)} {μ} (hP : IsSet P) (median : IsMedian (l1 R n) P μ)
    (τ : Threshold R n) : accepts τ μ ≤ 2 * accepts τ μ * share P τ ∧
      2 * (1 - accepts τ μ) * share P τ ≤ 1 - accepts τ μ := by
  have move (u : R) (h : ∀ p, support P p →
      abs (p τ.1 - u) - abs (p τ.1 - μ τ.1) ≤ (u - μ τ.1) * (2 * accepts τ p + -1)) :
      0 ≤ (u - μ τ.1) * (2 * share P τ + -1) := by
    simpa only [avg_mul, avg_add, avg_const hP, share]
      using le_trans (median_coordinate median τ.1 u) (avg_le hP h)
  by_cases side : μ τ.1 ≤ τ.2
  · have ⟨u, above, next⟩ : ∃ u, τ.2 < u ∧ ∀ a ∈ P, τ.2 < a.2 τ.1 → u ≤ a.2 τ.1 := by
      clear move median hP
      induction P with
      | nil => exact ⟨τ.2 + 1, by grind⟩
      | cons a P ih =>
        obtain ⟨u, above, next⟩ := ih
        by_cases h : τ.2 < a.2 τ.1 ∧ a.2 τ.1 < u
        · exact ⟨a.2 τ.1, h.1, List.forall_mem_cons.2 ⟨fun _ => le_refl _,
            fun b mem over => le_trans (le_of_lt h.2) (next b mem over)⟩⟩
        · exact ⟨u, above, List.forall_mem_cons.2 ⟨fun over =>
            le_of_not_lt fun under => h ⟨over, under⟩, next⟩⟩
    have gain := move u fun p ⟨_, mem⟩ => by
      have := next _ mem
      clear move next
      unfold accepts; split <;> grind [maximum]
    have := OrderedRing.mul_nonneg_iff.1 gain
    clear move next gain
    rw [accepts, if_pos side]
    grind
  · have gain := move τ.2 fun p _ => by clear move; unfold accepts; split <;> grind [maximum]
    have := OrderedRing.mul_nonneg_iff.1 gain
    clear move gain
    rw [accepts, if_neg side]
    grind

end Coreset
