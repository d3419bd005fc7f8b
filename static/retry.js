// For the pages that stand in while the server cannot be reached: move on once it answers.
{
  const { back } = document.currentScript.dataset;
  const retry = async () => {
    const reply = await fetch(back ?? `${document.documentElement.dataset.root}/healthz`).catch(() => {});
    if (!(reply?.status < 500)) setTimeout(retry, 2000);
    else if (back) location.replace(back);
    else location.reload();
  };
  setTimeout(retry, 2000);
}
