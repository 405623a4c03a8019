// Changes to a draft. Each gives a new draft and leaves the old one as it was, for undo.

export const BLANK = { start: null, fields: [], picks: [], refused: [] };

/** Without the fields that nothing stands behind any more. */
function pruned(draft) {
  const isUsed = (field) => field.was || draft.picks.some((pick) => pick.field === field.name && pick.text);
  const fields = draft.fields.filter(isUsed);
  return { ...draft, fields, picks: draft.picks.filter((pick) => fields.some(({ name }) => name === pick.field)) };
}

/** A pick takes the place of those that `isReplaced`, and of the same one made before. */
export function picked(draft, pick, isReplaced = () => false) {
  const isRival = (each) => each.page === pick.page && each.field === pick.field;
  const kept = draft.picks.filter((each) => !(isRival(each) && (each.node === pick.node || isReplaced(each))));
  const isNew = !draft.fields.some(({ name }) => name === pick.field);
  return pruned({
    ...draft,
    fields: isNew ? [...draft.fields, { name: pick.field }] : draft.fields,
    picks: [...kept, pick],
    refused: draft.refused.filter((page) => page !== pick.page),
  });
}

export function renamed(draft, old, name) {
  return {
    ...draft,
    fields: draft.fields.map((field) => (field.name === old ? { ...field, name } : field)),
    picks: draft.picks.map((pick) => (pick.field === old ? { ...pick, field: name } : pick)),
  };
}

/** `inferred` gives each field's present type, which is fixed too, so that the columns keep their order. */
export function retyped(draft, name, type, inferred) {
  const typed = (field) => ({
    ...field,
    type: field.name === name ? type : (field.type ?? inferred[field.name]?.type),
  });
  return { ...draft, fields: draft.fields.map(typed) };
}

export function removed(draft, name) {
  const left = pruned({ ...draft, fields: draft.fields.filter((field) => field.name !== name) });
  return left.fields.length ? left : { ...BLANK, start: draft.start?.page ? null : draft.start };
}

/** The page holds no record. */
export function refused(draft, page) {
  return pruned({
    ...draft,
    picks: draft.picks.filter((pick) => pick.page !== page),
    refused: [...draft.refused, page],
  });
}
